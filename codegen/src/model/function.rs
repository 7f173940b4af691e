use super::{Declared, Header, Type};

#[derive(Debug)]
pub struct Function {
    pub header: Header,
    pub summary: String,
    pub parameters: Vec<Parameter>,
    pub variadic: Option<Parameter>,
    pub returns: Declared,
    /// Every field of the result's object, or none if the file does not describe them.
    pub result_fields: Vec<ResultField>,
}

#[derive(Debug)]
pub struct ResultField {
    pub name: String,
    pub description: String,
    pub ty: Type,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    pub description: String,
    pub ty: Declared,
    pub allow_null: bool,
    pub allow_unknown: bool,
}
