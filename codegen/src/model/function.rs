use super::{Declared, Header};

#[derive(Debug)]
pub struct Function {
    pub header: Header,
    pub summary: String,
    pub parameters: Vec<Parameter>,
    pub variadic: Option<Parameter>,
    pub returns: Declared,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    pub description: String,
    pub ty: Declared,
    pub allow_null: bool,
    pub allow_unknown: bool,
}
