//! Which element gets which key.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

/// An element of this run, as the plan saw it.
#[derive(Clone, Copy, Debug)]
pub struct Element<'a> {
    /// Its digest, or `None` if the plan did not know it.
    pub digest: Option<&'a str>,
    pub preferred_key: Option<&'a str>,
}

/// An element of the last apply.
#[derive(Clone, Copy, Debug)]
pub struct Slot<'a> {
    pub digest: &'a str,
    pub key: &'a str,
}

/// What becomes of the key of an element that has gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vacated {
    /// The key is dropped, and its instance with it.
    IsRetired,
    /// A new or unknown element takes it over.
    IsPassedOn,
}

#[derive(Debug)]
pub struct Assigned {
    /// A key for each element, in order. No two are the same.
    pub keys: Vec<String>,
    /// The next number to give out as a key. None is given out twice, since an instance can outlive
    /// its key, as after a targeted apply.
    pub next_number: i64,
    pub doubt: Option<Doubt>,
}

/// Unknown elements, each of which may or may not be one of the elements that seem to have gone.
#[derive(Debug, PartialEq)]
pub struct Doubt {
    pub unknown_positions: Vec<usize>,
    pub vacated_keys: Vec<String>,
}

pub fn assign(
    slots: &[Slot<'_>],
    next_number: i64,
    elements: &[Element<'_>],
    vacated: Vacated,
) -> Assigned {
    let mut assignment = Assignment::of_unchanged(slots, elements);
    let doubt = match vacated {
        Vacated::IsRetired => assignment.retire_vacated(slots, elements),
        Vacated::IsPassedOn => assignment.pass_vacated_on(slots, elements),
    };
    let (keys, next_number) = assignment.number_the_rest(next_number);
    Assigned { keys, next_number, doubt }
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

impl Doubt {
    /// The doubt that these gaps leave. `None` unless they have an unknown element, and a key that
    /// it could take.
    fn among(gaps: &[Gap<'_>], elements: &[Element<'_>]) -> Option<Self> {
        let mut unknown_positions = Vec::new();
        let mut vacated_keys = Vec::new();
        for gap in gaps {
            let is_unknown = |position: &&usize| elements[**position].digest.is_none();
            unknown_positions.extend(gap.newcomers.iter().filter(is_unknown));
            vacated_keys.extend(gap.vacated_keys.iter().map(|key| key.to_string()));
        }
        if unknown_positions.is_empty() || vacated_keys.is_empty() {
            return None;
        }
        unknown_positions.sort_unstable();
        Some(Self { unknown_positions, vacated_keys })
    }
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

    /// Retires the keys of the elements that have gone, and returns any doubt. Even an unknown in
    /// the very place of such an element is in doubt, since replacing an element looks the same as
    /// removing it and adding another.
    fn retire_vacated(&mut self, slots: &[Slot<'a>], elements: &[Element<'a>]) -> Option<Doubt> {
        let doubt = Doubt::among(&self.gaps(slots, &self.taken), elements);
        self.taken.extend(slots.iter().map(|slot| slot.key));
        self.give_preferred_keys(elements);
        doubt
    }

    /// Hands the keys of the elements that have gone to newcomers, and returns any doubt. A gap
    /// with as many newcomers as vacated keys counts as a replacement in place, and leaves none.
    fn pass_vacated_on(&mut self, slots: &[Slot<'a>], elements: &[Element<'a>]) -> Option<Doubt> {
        let kept = self.taken.clone();
        self.give_preferred_keys(elements);

        let mut gaps = self.gaps(slots, &kept);
        for gap in &gaps {
            for (&position, key) in gap.newcomers.iter().zip(&gap.vacated_keys) {
                self.offer(position, key);
            }
        }
        let mut left_over = slots.iter().map(|slot| slot.key).collect();
        for position in 0..self.keys.len() {
            self.offer_first_free(position, &mut left_over);
        }

        gaps.retain(|gap| gap.newcomers.len() != gap.vacated_keys.len());
        Doubt::among(&gaps, elements)
    }

    fn give_preferred_keys(&mut self, elements: &[Element<'a>]) {
        for (position, element) in elements.iter().enumerate() {
            if let Some(key) = element.preferred_key {
                self.offer(position, key);
            }
        }
    }

    /// The gaps between the `kept` keys. Each is known by the kept key before it.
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

    /// Gives a fresh number to each element that has no key. Returns every element's key, and the
    /// first number that is still unused.
    fn number_the_rest(self, mut next_number: i64) -> (Vec<String>, i64) {
        let mut new_key = || loop {
            let key = next_number.to_string();
            next_number += 1;
            if !self.taken.contains(key.as_str()) {
                return key;
            }
        };
        let keys = self.keys.iter().map(|key| key.map_or_else(&mut new_key, str::to_owned));
        (keys.collect(), next_number)
    }

    /// Gives the element the key, unless it has one or the key is taken.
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
