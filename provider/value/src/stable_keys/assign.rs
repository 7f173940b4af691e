//! Which element gets which key.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

/// An element of this run, as the plan saw it.
#[derive(Clone, Copy, Debug)]
pub struct Element<'a> {
    /// `None` if the plan did not know it.
    pub digest: Option<&'a str>,
    pub preferred_key: Option<&'a str>,
}

/// An element of the last apply.
#[derive(Clone, Copy, Debug)]
pub struct Slot<'a> {
    pub digest: &'a str,
    pub key: &'a str,
}

#[derive(Debug)]
pub struct Assigned {
    /// A key for each element, in order. No two are the same.
    pub keys: Vec<String>,
    pub guess: Option<Guess>,
}

/// Unknown elements that may replace elements that have gone, although their places do not say which.
#[derive(Debug, PartialEq)]
pub struct Guess {
    pub unknown_positions: Vec<usize>,
    pub vacated_keys: Vec<String>,
}

pub fn assign(slots: &[Slot<'_>], elements: &[Element<'_>]) -> Assigned {
    let mut assignment = Assignment::of_unchanged(slots, elements);
    let kept = assignment.taken.clone();
    assignment.give_preferred_keys(elements);

    let gaps = assignment.gaps(slots, &kept);
    for gap in &gaps {
        for (&position, key) in gap.newcomers.iter().zip(&gap.vacated_keys) {
            assignment.offer(position, key);
        }
    }
    Assigned { keys: assignment.finish(slots), guess: guess(&gaps, elements) }
}

/// For each element, the key that is stored for that very element, if there is one.
pub fn stored_keys<'a>(slots: &[Slot<'a>], elements: &[Element<'_>]) -> Vec<Option<&'a str>> {
    Assignment::of_unchanged(slots, elements).keys
}

/// What has changed between two neighbours that keep their keys. A newcomer there most likely
/// replaces an element that stood there.
#[derive(Default)]
struct Gap<'a> {
    vacated_keys: Vec<&'a str>,
    /// The positions of the elements that have no key yet.
    newcomers: Vec<usize>,
}

/// A gap with as many newcomers as vacated keys is a replacement in place. The others leave a doubt
/// if one has an unknown element and one has a key that it could take.
fn guess(gaps: &[Gap<'_>], elements: &[Element<'_>]) -> Option<Guess> {
    let mut unknown_positions = Vec::new();
    let mut vacated_keys = Vec::new();
    for gap in gaps.iter().filter(|gap| gap.newcomers.len() != gap.vacated_keys.len()) {
        let is_unknown = |position: &&usize| elements[**position].digest.is_none();
        unknown_positions.extend(gap.newcomers.iter().filter(is_unknown));
        vacated_keys.extend(gap.vacated_keys.iter().map(|key| key.to_string()));
    }
    if unknown_positions.is_empty() || vacated_keys.is_empty() {
        return None;
    }
    unknown_positions.sort_unstable();
    Some(Guess { unknown_positions, vacated_keys })
}

struct Assignment<'a> {
    keys: Vec<Option<&'a str>>,
    taken: HashSet<&'a str>,
}

impl<'a> Assignment<'a> {
    fn of_unchanged(slots: &[Slot<'a>], elements: &[Element<'_>]) -> Self {
        let mut assignment = Self { keys: vec![None; elements.len()], taken: HashSet::new() };
        // Of several equal elements, one that has not moved keeps its own key.
        for (position, (slot, element)) in slots.iter().zip(elements).enumerate() {
            if element.digest == Some(slot.digest) {
                assignment.offer(position, slot.key);
            }
        }
        let mut keys_by_digest: HashMap<&str, VecDeque<&str>> = HashMap::new();
        for slot in slots {
            keys_by_digest.entry(slot.digest).or_default().push_back(slot.key);
        }
        for (position, element) in elements.iter().enumerate() {
            if let Some(keys) = element.digest.and_then(|digest| keys_by_digest.get_mut(digest)) {
                assignment.offer_first_free(position, keys);
            }
        }
        assignment
    }

    fn give_preferred_keys(&mut self, elements: &[Element<'a>]) {
        for (position, element) in elements.iter().enumerate() {
            if let Some(key) = element.preferred_key {
                self.offer(position, key);
            }
        }
    }

    /// A gap is known by the kept key before it.
    fn gaps(&self, slots: &[Slot<'a>], kept: &HashSet<&'a str>) -> Vec<Gap<'a>> {
        let mut gaps: BTreeMap<Option<&str>, Gap<'a>> = BTreeMap::new();
        let mut neighbour = None;
        for slot in slots {
            if kept.contains(slot.key) {
                neighbour = Some(slot.key);
            } else if !self.taken.contains(slot.key) {
                gaps.entry(neighbour).or_default().vacated_keys.push(slot.key);
            }
        }

        let mut neighbour = None;
        for (position, key) in self.keys.iter().enumerate() {
            match key {
                Some(key) if kept.contains(key) => neighbour = Some(*key),
                Some(_) => {}
                None => gaps.entry(neighbour).or_default().newcomers.push(position),
            }
        }
        gaps.into_values().collect()
    }

    /// The rest take the keys that are left over, and then the lowest free numbers.
    fn finish(mut self, slots: &[Slot<'a>]) -> Vec<String> {
        let mut left_over = slots.iter().map(|slot| slot.key).collect();
        for position in 0..self.keys.len() {
            self.offer_first_free(position, &mut left_over);
        }
        let mut free_numbers = (0_usize..)
            .map(|number| number.to_string())
            .filter(|key| !self.taken.contains(key.as_str()));
        let key_or_number = |key: &Option<&str>| match key {
            Some(key) => key.to_string(),
            None => free_numbers.next().expect("numbers do not run out"),
        };
        self.keys.iter().map(key_or_number).collect()
    }

    /// Does nothing if the element has a key, or the key has an element.
    fn offer(&mut self, position: usize, key: &'a str) {
        if self.keys[position].is_none() && self.taken.insert(key) {
            self.keys[position] = Some(key);
        }
    }

    fn offer_first_free(&mut self, position: usize, keys: &mut VecDeque<&'a str>) {
        while self.keys[position].is_none()
            && let Some(key) = keys.pop_front()
        {
            self.offer(position, key);
        }
    }
}
