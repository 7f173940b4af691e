//! A small type or function that already works, from `xtask/templates`.

use std::path::Path;

use codegen::model::Kind;
use codegen::rust;

use super::files::{NewFile, template};

/// The templates of one kind.
struct Templates {
    /// The schema that needs no Rust. `None` for a kind that is always hand-written.
    schema_with_rules: Option<&'static str>,
    hand_written_schema: &'static str,
    behaviour: &'static str,
}

/// The type or function to start.
pub struct Starter<'a> {
    pub provider: &'a str,
    pub name: &'a str,
    pub kind: Kind,
    pub hand_written: bool,
}

impl Starter<'_> {
    pub fn files(&self) -> Vec<NewFile> {
        let templates = templates_of(self.kind);
        match templates.schema_with_rules {
            Some(schema) if !self.hand_written => vec![self.schema_file(schema)],
            _ => vec![
                self.schema_file(templates.hand_written_schema),
                self.behaviour_file(templates.behaviour),
            ],
        }
    }

    fn schema_file(&self, template: &str) -> NewFile {
        NewFile::schema(self.provider, self.kind, self.name, &self.fill(template))
    }

    pub fn behaviour_file(&self, template: &str) -> NewFile {
        let folder = Path::new("provider").join(self.provider);
        let path = folder.join(rust::behaviour_file(self.kind, self.name));
        NewFile { path, text: self.fill(template) }
    }

    fn fill(&self, template: &str) -> String {
        template
            .replace("%PROVIDER%", self.provider)
            .replace("%NAME%", self.name)
            .replace("%MODULE%", &rust::module_name(self.kind, self.name))
            .replace("%STRUCT%", &rust::struct_name(self.kind, self.name))
    }
}

fn templates_of(kind: Kind) -> Templates {
    match kind {
        Kind::Resource => Templates {
            schema_with_rules: Some(template!("resource.yaml")),
            hand_written_schema: template!("resource_by_hand.yaml"),
            behaviour: template!("resource.rs"),
        },
        Kind::DataSource => Templates {
            schema_with_rules: Some(template!("data_source.yaml")),
            hand_written_schema: template!("data_source_by_hand.yaml"),
            behaviour: template!("data_source.rs"),
        },
        Kind::EphemeralResource => Templates {
            schema_with_rules: Some(template!("ephemeral_resource.yaml")),
            hand_written_schema: template!("ephemeral_resource_by_hand.yaml"),
            behaviour: template!("ephemeral_resource.rs"),
        },
        Kind::Action => Templates {
            schema_with_rules: None,
            hand_written_schema: template!("action.yaml"),
            behaviour: template!("action.rs"),
        },
        Kind::Function => Templates {
            schema_with_rules: None,
            hand_written_schema: template!("function.yaml"),
            behaviour: template!("function.rs"),
        },
        Kind::Provider | Kind::ListResource => unreachable!("these start from a resource"),
    }
}
