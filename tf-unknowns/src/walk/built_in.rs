//! Every built-in function of Terraform and OpenTofu: what it returns, and how it treats unknowns.
//!
//! `tests/unknowns/probe.rs` checks each row against the CLI, and fails if the CLI has a function
//! that it does not try.

use super::value_type::ValueType::{self, Bool, List, Map, Number, Object, Set, Text, Tuple};

#[derive(Clone, Copy)]
pub struct BuiltIn {
    /// The type of the result. Missing if that goes by the arguments.
    pub returns: Option<ValueType>,
    pub rule: Rule,
}

/// How much of its arguments a function needs. Most variants are named for their one function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// The result is unknown unless every argument is wholly known.
    Strict,
    /// Like `Strict`, but the CLI does not know that the result is never null.
    Nullable,
    /// Like `Strict`, for a function that reads a file.
    ReadsFile,
    /// Like `Strict`, for a result that can be null and of any type.
    Decodes,
    /// The result differs with each call, so a plan leaves it unknown.
    Impure,
    /// It looks through a list, and may find its answer before it meets an unknown.
    Searches,
    /// It returns its argument.
    Identity,
    ToScalar,
    TemplateFile,
    TemplateString,
    Can,
    Try,
    Coalesce,
    Convert,
    Format,
    IsSensitive,
    JsonEncode,
    Length,
    Regex,
    StartsWith,
    Collection(CollectionRule),
    Assumes(Assumption),
}

/// The functions that rearrange collections and look at no element.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CollectionRule {
    ChunkList,
    CoalesceList,
    Concat,
    Element,
    Flatten,
    FormatList,
    Keys,
    Lookup,
    Merge,
    One,
    Reverse,
    SetProduct,
    SetUnion,
    Slice,
    Sort,
    ToList,
    ToMap,
    ToSet,
    Values,
    ZipMap,
}

/// What one of OpenTofu's `assume…` functions tells the plan about its first argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Assumption {
    Equal,
    NotNull,
    Prefix,
    LengthBetween,
    LengthAtLeast,
    LengthAtMost,
}

impl BuiltIn {
    /// The built-in function of this name. `None` for a provider's function, or for one that is
    /// newer than this table.
    #[rustfmt::skip]
    pub fn named(name: &str) -> Option<Self> {
        use Rule::*;

        use self::{Assumption as A, CollectionRule as C};

        let (returns, rule) = match name {
            "abspath" | "base64decode" | "base64encode" | "base64gunzip" | "base64gzip"
            | "base64sha256" | "base64sha512" | "basename" | "chomp" | "cidrhost" | "cidrnetmask"
            | "cidrsubnet" | "dirname" | "formatdate" | "indent" | "join" | "lower" | "md5"
            | "pathexpand" | "plantimestamp" | "replace" | "rsadecrypt" | "sha1" | "sha256"
            | "sha512" | "strrev" | "substr" | "textdecodebase64" | "textencodebase64"
            | "title" | "trim" | "trimprefix" | "trimspace" | "trimsuffix" | "upper" | "urldecode"
            | "urlencode" | "uuidv5" => (Some(Text), Strict),
            "abs" | "ceil" | "floor" | "log" | "max" | "min" | "parseint" | "pow" | "signum"
            | "sum" | "timecmp" => (Some(Number), Strict),
            "endswith" => (Some(Bool), Strict),
            "cidrsubnets" | "compact" | "distinct" | "range" | "regexall" | "split" => (Some(List), Strict),
            "setintersection" | "setsubtract" => (Some(Set), Strict),
            "transpose" => (Some(Map), Strict),
            "timeadd" | "yamlencode" => (Some(Text), Nullable),
            "cidrcontains" | "strcontains" => (Some(Bool), Nullable),

            "file" | "filebase64" | "filebase64sha256" | "filebase64sha512" | "filemd5"
            | "filesha1" | "filesha256" | "filesha512" => (Some(Text), ReadsFile),
            "fileexists" => (Some(Bool), ReadsFile),
            "fileset" => (Some(Set), ReadsFile),
            "templatefile" => (None, TemplateFile),
            "templatestring" => (None, TemplateString),

            "bcrypt" | "timestamp" | "uuid" => (Some(Text), Impure),
            "csvdecode" => (Some(List), Decodes),
            "jsondecode" | "yamldecode" => (None, Decodes),
            "alltrue" | "anytrue" | "contains" => (Some(Bool), Searches),
            "index" => (Some(Number), Searches),
            "matchkeys" => (Some(List), Searches),
            "ephemeralasnull" | "nonsensitive" | "sensitive" => (None, Identity),
            "tobool" => (Some(Bool), ToScalar),
            "tonumber" => (Some(Number), ToScalar),
            "tostring" => (Some(Text), ToScalar),

            "can" => (Some(Bool), Can),
            "coalesce" => (None, Coalesce),
            "convert" => (None, Convert),
            "format" => (Some(Text), Format),
            "issensitive" => (Some(Bool), IsSensitive),
            "jsonencode" => (Some(Text), JsonEncode),
            "length" => (Some(Number), Length),
            "regex" => (None, Regex),
            "startswith" => (Some(Bool), StartsWith),
            "try" => (None, Try),

            "chunklist" => (Some(List), Collection(C::ChunkList)),
            "coalescelist" => (Some(Tuple), Collection(C::CoalesceList)),
            "concat" => (Some(Tuple), Collection(C::Concat)),
            "element" => (None, Collection(C::Element)),
            "flatten" => (Some(Tuple), Collection(C::Flatten)),
            "formatlist" => (Some(List), Collection(C::FormatList)),
            "keys" => (Some(List), Collection(C::Keys)),
            "lookup" => (None, Collection(C::Lookup)),
            "merge" => (Some(Object), Collection(C::Merge)),
            "one" => (None, Collection(C::One)),
            "reverse" => (Some(Tuple), Collection(C::Reverse)),
            "setproduct" => (None, Collection(C::SetProduct)),
            "setunion" => (Some(Set), Collection(C::SetUnion)),
            "slice" => (Some(Tuple), Collection(C::Slice)),
            "sort" => (Some(List), Collection(C::Sort)),
            "tolist" => (Some(List), Collection(C::ToList)),
            "tomap" => (Some(Map), Collection(C::ToMap)),
            "toset" => (Some(Set), Collection(C::ToSet)),
            "values" => (Some(List), Collection(C::Values)),
            "zipmap" => (Some(Object), Collection(C::ZipMap)),

            "assumeequal" => (None, Assumes(A::Equal)),
            "assumenotnull" => (None, Assumes(A::NotNull)),
            "assumestringprefix" => (Some(Text), Assumes(A::Prefix)),
            "assumelistlength" => (Some(List), Assumes(A::LengthBetween)),
            "assumelistlengthmin" => (Some(List), Assumes(A::LengthAtLeast)),
            "assumelistlengthmax" => (Some(List), Assumes(A::LengthAtMost)),
            "assumemaplength" => (Some(Map), Assumes(A::LengthBetween)),
            "assumemaplengthmin" => (Some(Map), Assumes(A::LengthAtLeast)),
            "assumemaplengthmax" => (Some(Map), Assumes(A::LengthAtMost)),
            "assumesetlength" => (Some(Set), Assumes(A::LengthBetween)),
            "assumesetlengthmin" => (Some(Set), Assumes(A::LengthAtLeast)),
            "assumesetlengthmax" => (Some(Set), Assumes(A::LengthAtMost)),
            _ => return None,
        };
        Some(Self { returns, rule })
    }

    pub fn reads_a_file(self) -> bool {
        matches!(self.rule, Rule::ReadsFile | Rule::TemplateFile)
    }

    /// Whether the CLI knows that the result is not null, even while the result is unknown.
    pub fn is_never_null(self) -> bool {
        use CollectionRule::{Element, Lookup, One, ToList, ToMap, ToSet};

        !matches!(
            self.rule,
            Rule::Assumes(_)
                | Rule::Can
                | Rule::Collection(Element | Lookup | One | ToList | ToMap | ToSet)
                | Rule::Convert
                | Rule::Decodes
                | Rule::Identity
                | Rule::IsSensitive
                | Rule::Nullable
                | Rule::TemplateFile
                | Rule::TemplateString
                | Rule::ToScalar
                | Rule::Try
        )
    }

    /// Whether an unknown result can have no type, although the arguments have theirs.
    pub fn may_lose_type(self) -> bool {
        use CollectionRule::{
            CoalesceList, Concat, Element, Flatten, Lookup, Merge, Slice, ZipMap,
        };

        matches!(
            self.rule,
            Rule::Collection(
                CoalesceList | Concat | Element | Flatten | Lookup | Merge | Slice | ZipMap
            ) | Rule::Decodes
                | Rule::Regex
                | Rule::TemplateFile
                | Rule::TemplateString
                | Rule::Try
        )
    }
}
