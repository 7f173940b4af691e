//! Every key of the schema language, as data. Files are checked against this, and the JSON Schema
//! for editors is made from it, so the two cannot disagree.

use crate::model::Kind;

pub enum Form {
    Text,
    Flag,
    /// A whole number, zero or more.
    Count,
    /// A value whose form depends on the attribute's type.
    Literal,
    Word(&'static [&'static str]),
    List(&'static Form),
    /// Keys of the writer's choosing.
    Map(&'static Form),
    Record(&'static Record),
    WordOrRecord(&'static [&'static str], &'static Record),
}

pub struct Record {
    pub name: &'static str,
    groups: &'static [&'static [Key]],
}

pub struct Key {
    pub name: &'static str,
    pub form: Form,
    pub required: bool,
    pub help: &'static str,
}

impl Record {
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> + use<> {
        self.groups.iter().copied().flatten()
    }
}

pub fn file_of(kind: Kind) -> &'static Record {
    match kind {
        Kind::Provider => &PROVIDER,
        Kind::Resource => &RESOURCE,
        Kind::DataSource => &DATA_SOURCE,
        Kind::Function => &FUNCTION,
    }
}

const fn key(name: &'static str, form: Form, help: &'static str) -> Key {
    Key { name, form, required: false, help }
}

const fn required(name: &'static str, form: Form, help: &'static str) -> Key {
    Key { name, form, required: true, help }
}

use Form::{Count, Flag, List, Literal, Map, Text, Word, WordOrRecord};

const NAMES: Form = List(&Text);
const DEPRECATED: Key =
    key("deprecated", Text, "What to use instead. Using this then gives a warning.");
const HAND_WRITTEN: Key =
    key("hand_written", Flag, "Its behaviour is a Rust impl in src/behaviour/.");

static ATTRIBUTES: Form = Form::Record(&ATTRIBUTE);
static BLOCKS: Form = Form::Record(&BLOCK);

static PROVIDER: Record = Record {
    name: "provider",
    groups: &[
        &PAGE,
        &BODY,
        &[
            HAND_WRITTEN,
            key("meta", Map(&ATTRIBUTES), "The attributes of the provider_meta block."),
        ],
    ],
};

static RESOURCE: Record = Record {
    name: "resource",
    groups: &[
        &PAGE,
        &BODY,
        &[
            HAND_WRITTEN,
            DEPRECATED,
            key("version", Count, "The schema version stored with its state. 0 if left out."),
            key("import", Form::Record(&IMPORT), "Lets the resource be imported by an id."),
            key(
                "moved_from",
                List(&Form::Record(&MOVE)),
                "Other types that a moved block may turn into this one.",
            ),
        ],
    ],
};

static DATA_SOURCE: Record =
    Record { name: "data-source", groups: &[&PAGE, &BODY, &[HAND_WRITTEN, DEPRECATED]] };

static FUNCTION: Record = Record {
    name: "function",
    groups: &[
        &PAGE,
        &[
            DEPRECATED,
            required("summary", Text, "One line on what it returns."),
            key("parameters", List(&Form::Record(&PARAMETER)), "Its parameters, in order."),
            key(
                "variadic",
                Form::Record(&PARAMETER),
                "A last parameter that takes any number of arguments.",
            ),
            required("returns", Text, "The type of its result."),
        ],
    ],
};

pub static SHARED: Record = Record {
    name: "shared",
    groups: &[&[
        key("attributes", Map(&ATTRIBUTES), "Attributes that other files take with `use`."),
        key("text", Map(&Text), "Text that descriptions take with {{name}}."),
    ]],
};

static PAGE: [Key; 4] = [
    required("description", Text, "What it is for, in Markdown."),
    required(
        "examples",
        List(&Form::Record(&EXAMPLE)),
        "Configurations that are printed on its page and run as tests.",
    ),
    key("sections", List(&Form::Record(&SECTION)), "Further sections of its page."),
    key("also_written_to", Text, "A second place for its page, such as docs/name.md."),
];

static BODY: [Key; 3] = [
    key("attributes", Map(&ATTRIBUTES), "Its attributes, by name."),
    key("blocks", Map(&BLOCKS), "Its nested blocks, by name."),
    EXACTLY_ONE_OF,
];

const EXACTLY_ONE_OF: Key =
    key("exactly_one_of", List(&NAMES), "Groups of names; exactly one of each group must be set.");

static ATTRIBUTE_OR_BLOCK: [Key; 8] = [
    key("description", Text, "What it means, in Markdown."),
    key("required", Flag, "The configuration must set it."),
    DEPRECATED,
    key("length", Form::Record(&LENGTH), "How many characters or elements it may have."),
    key("conflicts_with", NAMES, "Attributes beside it that must not be set when it is."),
    key("requires", NAMES, "Attributes beside it that must be set when it is."),
    key(
        "forces_replacement",
        Word(&["true", "false", "unless_nulls_added"]),
        "Changing it replaces the resource.",
    ),
    key("renamed", List(&Form::Record(&RENAME)), "Its names in older schema versions."),
];

static ATTRIBUTE: Record = Record {
    name: "attribute",
    groups: &[
        &ATTRIBUTE_OR_BLOCK,
        &[
            key("use", Text, "An attribute of shared.yaml to start from. Keys given here win."),
            key("type", Text, "A Terraform type, such as string, list(number) or dynamic."),
            key(
                "nesting",
                Word(&["single", "list", "set", "map"]),
                "How its nested attributes are collected.",
            ),
            key("attributes", Map(&ATTRIBUTES), "Nested attributes, in place of a type."),
            EXACTLY_ONE_OF,
            key("optional", Flag, "The configuration may set it."),
            key("computed", Flag, "The provider fills it in."),
            key("sensitive", Flag, "Plans hide its value."),
            key("write_only", Flag, "It reaches the provider and is never stored."),
            key("default", Literal, "Its value when the configuration sets none."),
            key("one_of", List(&Literal), "The only values it may have."),
            key("range", Form::Record(&RANGE), "The numbers it may be."),
            key("pattern", Text, "A regular expression that it must match."),
            key("rule", Form::Record(&RULE), "The plan rule that fills it in."),
            key("stable", Flag, "Hand-written behaviour fills it once, so updates leave it known."),
            key("starts_afresh", Flag, "When it changes, the rules forget the prior state."),
            key(
                "warning",
                Form::Record(&WARNING),
                "Each plan warns while it is neither null nor false.",
            ),
        ],
    ],
};

static BLOCK: Record = Record {
    name: "block",
    groups: &[
        &ATTRIBUTE_OR_BLOCK,
        &BODY,
        &[required(
            "nesting",
            Word(&["single", "group", "list", "set", "map"]),
            "How the blocks are collected.",
        )],
    ],
};

static RULE: Record = Record {
    name: "rule",
    groups: &[&[
        key("copy", Text, "Fill it with the value of this argument."),
        key("latest", Text, "Fill it with the last value of this argument that was not null."),
        key("previous", Text, "Fill it with what this attribute held before its last change."),
        key("constant", Literal, "Fill it with this value."),
        key(
            "generate",
            Word(&["random_id", "token"]),
            "Fill it with random digits, or a UUID derived from the last.",
        ),
        key("known", Word(&["at_plan", "after_apply"]), "When a new value shows."),
        key(
            "renew",
            WordOrRecord(&["never", "always"], &RENEW),
            "When it is filled again after creation.",
        ),
    ]],
};

static RENEW: Record = Record {
    name: "renew",
    groups: &[&[
        key("on_change", NAMES, "When one of these arguments changes."),
        key("while", Text, "In every run in which this bool argument is true."),
    ]],
};

static RANGE: Record = Record {
    name: "range",
    groups: &[&[
        key("min", Literal, "The least number allowed."),
        key("max", Literal, "The greatest number allowed."),
    ]],
};

static LENGTH: Record = Record {
    name: "length",
    groups: &[&[
        key("min", Count, "The least length allowed."),
        key("max", Count, "The greatest length allowed."),
    ]],
};

static WARNING: Record = Record {
    name: "warning",
    groups: &[&[
        required("summary", Text, "The warning's first line."),
        required("detail", Text, "What the user should know or do."),
    ]],
};

static RENAME: Record = Record {
    name: "rename",
    groups: &[&[
        required("from", Text, "The former name."),
        required("in_version", Count, "The first schema version without that name."),
    ]],
};

static IMPORT: Record = Record {
    name: "import",
    groups: &[&[
        key(
            "into",
            Text,
            "The string attribute that takes the id. Leave it out to write the import by hand.",
        ),
        required("example_id", Text, "An id to show on the page."),
    ]],
};

static MOVE: Record = Record {
    name: "move",
    groups: &[&[
        required("type", Text, "The other resource type."),
        key("version", Count, "Its newest schema version that this is right for. 0 if left out."),
        required(
            "attributes",
            Map(&Form::Record(&MOVED_ATTRIBUTE)),
            "Where each of our attributes comes from.",
        ),
    ]],
};

static MOVED_ATTRIBUTE: Record = Record {
    name: "moved-attribute",
    groups: &[&[
        required("from", Text, "The other type's attribute."),
        required("type", Text, "The Terraform type that it has there."),
    ]],
};

static PARAMETER: Record = Record {
    name: "parameter",
    groups: &[&[
        required("name", Text, "Its name."),
        required("type", Text, "A Terraform type."),
        required("description", Text, "What it means, in Markdown."),
        key("allow_null", Flag, "The argument may be null."),
        key("allow_unknown", Flag, "The function is called even if the argument is unknown."),
    ]],
};

static EXAMPLE: Record = Record {
    name: "example",
    groups: &[&[
        key("title", Text, "A heading for it."),
        required("config", Text, "The configuration, without its required_providers."),
        key(
            "outputs",
            Map(&Text),
            "What outputs hold after apply: a string as it is, anything else as JSON.",
        ),
        key(
            "warning",
            Text,
            "Part of a warning that the run must give. Any other warning fails the test.",
        ),
        key("settles", Flag, "Set to false if the plan after the apply has changes."),
        key("min_cli", Text, "The oldest CLI that can run it, such as 1.11."),
    ]],
};

static SECTION: Record = Record {
    name: "section",
    groups: &[&[
        required("title", Text, "Its heading."),
        required("text", Text, "Its text, in Markdown."),
    ]],
};
