use super::Number;

/// What is already known about an unknown value.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Refinements {
    pub is_null: Option<bool>,
    pub prefix: Option<String>,
    pub min: Option<Bound>,
    pub max: Option<Bound>,
    pub min_length: Option<u64>,
    pub max_length: Option<u64>,
}

/// One end of the range in which an unknown number lies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bound {
    pub number: Number,
    pub inclusive: bool,
}
