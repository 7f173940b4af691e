//! The layout of each kind of page.

use codegen::generated_notice;
use codegen::model::{Definition, Example, Function, Header, Kind, Move, Parameter, Provider};

use crate::attributes;
use crate::markdown::{code_block, code_span, hang, plain, prose};
use crate::wording::{list, type_name};

pub fn index(provider: &Provider) -> String {
    let title = format!("{} Provider", provider.name);
    let mut page = Page::open(&provider.block.header, &title, &title);
    page.add("## Schema");
    page.extend(attributes::schema(&provider.block.body, Kind::Provider));
    if !provider.meta.attributes.is_empty() {
        page.add("## Schema of `provider_meta`");
        page.extend(attributes::schema(&provider.meta, Kind::Provider));
    }
    page.close()
}

pub fn definition(provider: &Provider, definition: &Definition) -> String {
    let Header { kind, full_name, .. } = &definition.header;
    let label = match kind {
        Kind::Provider => "Provider",
        Kind::Resource => "Resource",
        Kind::DataSource => "Data Source",
        Kind::EphemeralResource => "Ephemeral Resource",
        Kind::Function => "Function",
    };
    let title = format!("{full_name} {label} - terraform-provider-{}", provider.name);
    let mut page = Page::open(&definition.header, &title, &format!("{full_name} ({label})"));
    page.add("## Schema");
    page.extend(attributes::schema(&definition.body, *kind));
    if let Some(import) = &definition.import {
        page.add("## Import");
        page.extend(import.into.iter().map(|attribute| format!("The id becomes `{attribute}`.")));
        let id = import.example_id.replace('\'', r"'\''");
        page.add(code_block("shell", &format!("terraform import {full_name}.example '{id}'")));
    }
    if !definition.moves.is_empty() {
        page.add("## Moving From Other Types");
        page.add("A `moved` block can turn these into this resource, on Terraform 1.8 or OpenTofu 1.10 and later:");
        page.add(definition.moves.iter().map(moved).collect::<Vec<_>>().join("\n"));
    }
    page.close()
}

pub fn function(provider: &Provider, function: &Function) -> String {
    let name = &function.header.name;
    let title = format!("{name} function - terraform-provider-{}", provider.name);
    let mut page = Page::open(&function.header, &title, &format!("function: {name}"));
    let fixed = function.parameters.iter().map(|parameter| (parameter, ""));
    let parameters: Vec<_> =
        fixed.chain(function.variadic.iter().map(|parameter| (parameter, "..."))).collect();
    let spelled = parameters
        .iter()
        .map(|(parameter, dots)| format!("{} {}{dots}", parameter.name, parameter.ty));
    let signature =
        format!("{name}({}) {}", spelled.collect::<Vec<_>>().join(", "), function.returns);
    page.extend(["## Signature".into(), code_block("text", &signature), prose(&function.summary)]);
    if !parameters.is_empty() {
        let items = (1..)
            .zip(parameters)
            .map(|(number, (parameter, dots))| argument(number, parameter, !dots.is_empty()));
        page.extend(["## Arguments".into(), items.collect::<Vec<_>>().join("\n")]);
    }
    page.close()
}

fn argument(number: usize, parameter: &Parameter, is_variadic: bool) -> String {
    let marks = [
        (is_variadic, "Variadic, "),
        (parameter.allow_null, ", Nullable"),
        (parameter.allow_unknown, ", May be unknown"),
    ];
    let [variadic, nullable, unknown] =
        marks.map(|(applies, mark)| if applies { mark } else { "" });
    let (name, ty, text) = (
        &parameter.name,
        type_name(&parameter.ty.ty),
        hang(&prose(&parameter.description), "    "),
    );
    format!("{number}. `{name}` ({variadic}{ty}{nullable}{unknown}) {text}")
}

fn moved(source: &Move) -> String {
    let pairs = source
        .attributes
        .iter()
        .map(|pair| format!("its {} becomes `{}`", code_span(&pair.theirs), pair.ours));
    match list(pairs, "and") {
        pairs if pairs.is_empty() => format!("- `{}`", source.type_name),
        pairs => format!("- `{}`: {pairs}.", source.type_name),
    }
}

/// The blocks of a page, which blank lines will separate.
struct Page(Vec<String>);

impl Page {
    /// Everything that comes before the schema.
    fn open(header: &Header, title: &str, heading: &str) -> Self {
        let notice = generated_notice(&header.source);
        let subcategory = if header.kind == Kind::Provider { "" } else { "subcategory: \"\"\n" };
        let description = hang(&plain(&header.description), "  ");
        let front_matter = format!(
            "---\n# {notice}\npage_title: \"{title}\"\n{subcategory}description: |-\n  {description}\n---"
        );
        let mut page = Self(vec![front_matter, format!("# {heading}")]);
        page.extend(
            header.deprecated.iter().map(|advice| format!("~> **Deprecated.** {}", prose(advice))),
        );
        page.extend([prose(&header.description), "## Example Usage".into()]);
        header.examples.iter().for_each(|example| page.example(example));
        for section in &header.sections {
            page.extend([format!("## {}", prose(&section.title)), prose(&section.text)]);
        }
        page
    }

    fn example(&mut self, example: &Example) {
        self.extend(example.title.iter().map(|title| format!("### {}", prose(title))));
        self.extend(example.min_cli.map(|(major, minor)| {
            format!("Needs Terraform or OpenTofu {major}.{minor} or later.")
        }));
        self.add(code_block("terraform", &example.config));
        let outputs = example
            .outputs
            .iter()
            .map(|(name, value)| format!("{} is {}", code_span(name), code_span(value)));
        self.extend(
            (!example.outputs.is_empty())
                .then(|| format!("After the first apply, {}.", list(outputs, "and"))),
        );
    }

    fn add(&mut self, block: impl Into<String>) {
        self.0.push(block.into());
    }

    fn extend(&mut self, blocks: impl IntoIterator<Item = String>) {
        self.0.extend(blocks);
    }

    fn close(self) -> String {
        self.0.join("\n\n") + "\n"
    }
}
