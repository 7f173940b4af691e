//! Seeded expressions over some strings, which reach them through locals and modules.
//!
//! Every list has an element, and every map has the key `a`, so that each expression is valid.

use fastrand::Rng;

/// Modules that hand a value on, for the folder `pass/NAME` beside the generated one.
const PASSES: [(Shape, &str, &str); 4] = [
    (Shape::Text, "text", "string"),
    (Shape::List, "list", "list(string)"),
    (Shape::Map, "map", "map(string)"),
    (Shape::Records, "records", "list(object({ name = string, size = optional(string) }))"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Text,
    List,
    Map,
    /// A list of objects with a `name` and a `size`.
    Records,
}

pub struct Generator {
    random: Rng,
    /// Expressions for strings that may be unknown.
    pub sources: Vec<String>,
    /// The locals and module calls that the expressions so far need.
    pub blocks: Vec<String>,
}

impl Generator {
    pub fn new(seed: u64, sources: Vec<String>) -> Self {
        Self { random: Rng::with_seed(seed), sources, blocks: Vec::new() }
    }

    /// The files of the modules that `blocks` call from a folder one level below the root.
    pub fn shared_files() -> Vec<(String, String)> {
        let file = |(_, name, of)| {
            let text =
                format!("variable \"it\" {{ type = {of} }}\noutput \"it\" {{ value = var.it }}\n");
            (format!("pass/{name}/main.tf"), text)
        };
        PASSES.map(file).into()
    }

    /// A `count` or a `for_each`, as a whole line.
    pub fn repetition(&mut self, depth: u32) -> String {
        let forms = [
            "count = length(LIST)",
            "count = length(MAP) > 0 ? 1 : 0",
            "count = TEXT != \"\" ? 1 : 0",
            "count = TEXT == null ? 0 : 1",
            "for_each = MAP",
            "for_each = toset(LIST)",
            "for_each = { for r in RECORDS : r.name => r... }",
            "for_each = { for i, r in RECORDS : i => r if r.size != \"none\" }",
        ];
        self.one_of(&forms, depth)
    }

    pub fn expression(&mut self, shape: Shape, depth: u32) -> String {
        let text = self.plain(shape, depth);
        let name = format!("n{}", self.blocks.len());
        let (block, reference) =
            match (self.random.u8(..10), PASSES.iter().find(|it| it.0 == shape)) {
                (0 | 1, _) => {
                    (format!("locals {{\n  {name} = {text}\n}}"), format!("local.{name}"))
                }
                (2, Some((_, pass, _))) => (
                    format!(
                        "module \"{name}\" {{\n  source = \"../pass/{pass}\"\n  it = {text}\n}}"
                    ),
                    format!("module.{name}.it"),
                ),
                _ => return text,
            };
        self.blocks.push(block);
        reference
    }

    /// With what each local and module stands for in place of its name, for a test's message.
    pub fn spelled_out(&self, text: &str) -> String {
        let definitions = self.blocks.iter().enumerate().rev();
        definitions.fold(text.to_owned(), |text, (number, block)| {
            let value =
                block.lines().nth_back(1).and_then(|it| it.split_once(" = ")).unwrap_or_default().1;
            let text = text.replace(&format!("local.n{number}"), value);
            text.replace(&format!("module.n{number}.it"), &format!("typed({value})"))
        })
    }

    fn plain(&mut self, shape: Shape, depth: u32) -> String {
        let forms: &[&str] = match shape {
            Shape::Text if depth == 0 && self.random.u8(..3) == 0 => return "\"known\"".to_owned(),
            Shape::Text if depth == 0 => {
                return self.sources[self.random.usize(..self.sources.len())].clone();
            }
            Shape::Text => &[
                "TEXT",
                "\"pre-${TEXT}\"",
                "\"${TEXT}-${TEXT}\"",
                "upper(TEXT)",
                "join(\"-\", LIST)",
                "LIST[0]",
                "element(LIST, 0)",
                "MAP[\"a\"]",
                "lookup(MAP, \"a\", \"other\")",
                "RECORDS[0].name",
                "(true ? TEXT : TEXT)",
                "coalesce(\"set\", TEXT)",
                "one([TEXT])",
            ],
            Shape::List => &[
                "[TEXT, TEXT]",
                "concat(LIST, LIST)",
                "keys(MAP)",
                "values(MAP)",
                "tolist(LIST)",
                "compact(LIST)",
                "distinct(LIST)",
                "flatten([LIST, [[TEXT]]])",
                "slice(LIST, 0, 1)",
                "(RECORDS[*].name)",
                "[for x in LIST : \"${x}.\"]",
                "[for k, x in MAP : k]",
                "[for r in RECORDS : r.name if r.size != \"none\"]",
                "[for pair in setproduct(LIST, LIST) : pair[1]]",
            ],
            Shape::Map => &[
                "{ a = TEXT, b = TEXT }",
                "{ a = TEXT, (\"k${TEXT}\") = TEXT }",
                "merge(MAP, { c = TEXT })",
                "merge(MAP, { a = TEXT })",
                "tomap(MAP)",
                "zipmap([\"a\"], [TEXT])",
                "{ for k, x in MAP : k => \"${x}.\" }",
                "(false ? MAP : MAP)",
            ],
            Shape::Records => &[
                "[{ name = TEXT, size = TEXT }, { name = TEXT, size = TEXT }]",
                "concat(RECORDS, RECORDS)",
                "[for x in LIST : { name = x, size = TEXT }]",
                "[for k, x in MAP : { name = k, size = x }]",
                "flatten([for r in RECORDS : [r]])",
            ],
        };
        self.one_of(if depth == 0 { &forms[..1] } else { forms }, depth.saturating_sub(1))
    }

    /// One of the forms, with an expression in place of each word in capitals.
    fn one_of(&mut self, forms: &[&str], depth: u32) -> String {
        let holes = [
            ("TEXT", Shape::Text),
            ("LIST", Shape::List),
            ("MAP", Shape::Map),
            ("RECORDS", Shape::Records),
        ];
        let mut text = forms[self.random.usize(..forms.len())].to_owned();
        for (hole, shape) in holes {
            while text.contains(hole) {
                text = text.replacen(hole, &self.expression(shape, depth), 1);
            }
        }
        text
    }
}
