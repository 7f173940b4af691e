//! Which element gets which key.

use std::collections::{HashMap, HashSet, VecDeque};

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

/// A key for each element, in order. No two are the same.
pub fn assign(slots: &[Slot<'_>], elements: &[Element<'_>]) -> Vec<String> {
    let mut assignment = Assignment { keys: vec![None; elements.len()], taken: HashSet::new() };
    assignment.keep_keys(slots, elements);
    let kept = assignment.taken.clone();
    assignment.give_preferred_keys(elements);
    assignment.inherit_keys_in_place(slots, &kept);
    assignment.finish(slots)
}

struct Assignment<'a> {
    keys: Vec<Option<&'a str>>,
    taken: HashSet<&'a str>,
}

impl<'a> Assignment<'a> {
    fn keep_keys(&mut self, slots: &[Slot<'a>], elements: &[Element<'_>]) {
        // Of several equal elements, one that has not moved keeps its own key.
        for (position, (slot, element)) in slots.iter().zip(elements).enumerate() {
            if element.digest == Some(slot.digest) {
                self.offer(position, slot.key);
            }
        }
        let mut keys_by_digest: HashMap<&str, VecDeque<&str>> = HashMap::new();
        for slot in slots {
            keys_by_digest.entry(slot.digest).or_default().push_back(slot.key);
        }
        for (position, element) in elements.iter().enumerate() {
            if let Some(keys) = element.digest.and_then(|digest| keys_by_digest.get_mut(digest)) {
                self.offer_first_free(position, keys);
            }
        }
    }

    fn give_preferred_keys(&mut self, elements: &[Element<'a>]) {
        for (position, element) in elements.iter().enumerate() {
            if let Some(key) = element.preferred_key {
                self.offer(position, key);
            }
        }
    }

    /// A new element most likely replaces the one that followed the same neighbour. So when one is
    /// replaced and another removed, the replacement gets the key of the right one.
    fn inherit_keys_in_place(&mut self, slots: &[Slot<'a>], kept: &HashSet<&'a str>) {
        let mut gone_after: HashMap<Option<&str>, VecDeque<&str>> = HashMap::new();
        let mut neighbour = None;
        for slot in slots {
            if kept.contains(slot.key) {
                neighbour = Some(slot.key);
            } else {
                gone_after.entry(neighbour).or_default().push_back(slot.key);
            }
        }

        let mut neighbour = None;
        for position in 0..self.keys.len() {
            if self.keys[position].is_some_and(|key| kept.contains(key)) {
                neighbour = self.keys[position];
            } else if let Some(keys) = gone_after.get_mut(&neighbour) {
                self.offer_first_free(position, keys);
            }
        }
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
