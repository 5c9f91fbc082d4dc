//! The values that a package's YAML files share: lists of words, and constants.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::path::Path;
use yaml_serde::{Number, Value};

/// Parses the `text` of the file at `path`. An empty file gives the default.
pub fn parse<T: DeserializeOwned + Default>(text: &str, path: &Path) -> Result<T> {
    let parsed = yaml_serde::from_str::<Option<T>>(text);
    Ok(parsed.with_context(|| format!("in {}", path.display()))?.unwrap_or_default())
}

/// Arguments, which the legacy format writes as one line and the 2025 format as a list.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a word, or a list of words")]
pub enum Words {
    Line(String),
    Number(Number),
    Bool(bool),
    List(Vec<Words>),
}

pub fn words(value: Option<Words>) -> Vec<String> {
    // An item of a list is one argument, even if it has spaces.
    let item = |item| match item {
        Words::Line(word) => vec![word],
        other => words(Some(other)),
    };
    match value {
        None => Vec::new(),
        Some(Words::Line(line)) => line.split_whitespace().map(String::from).collect(),
        Some(Words::Number(number)) => vec![number.to_string()],
        Some(Words::Bool(truth)) => vec![truth.to_string()],
        Some(Words::List(items)) => items.into_iter().flat_map(item).collect(),
    }
}

/// The `constants` of `problem.yaml`. Each is a plain value, or a map of variants with a `value`.
#[derive(Clone, Default, Deserialize)]
pub struct Constants(BTreeMap<String, Value>);

impl Constants {
    /// `text` with each `{{name}}` and `{{name.variant}}` replaced. An unknown name stays as it is.
    pub fn fill_in(&self, text: &str) -> String {
        let mut filled = String::new();
        for piece in text.split_inclusive("}}") {
            let reference = piece.strip_suffix("}}").and_then(|piece| piece.rsplit_once("{{"));
            match reference.and_then(|(before, name)| Some((before, self.get(name)?))) {
                Some((before, value)) => filled.extend([before, &value]),
                None => filled.push_str(piece),
            }
        }
        filled
    }

    fn get(&self, reference: &str) -> Option<String> {
        let (name, variant) = reference.split_once('.').unwrap_or((reference, "value"));
        let value = match self.0.get(name)? {
            Value::Mapping(variants) => variants.get(variant)?,
            plain => Some(plain).filter(|_| variant == "value")?,
        };
        match value {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            Value::Bool(truth) => Some(truth.to_string()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn constants_and_their_variants_are_filled_in_once() {
        let text = "n: 1000000000000000003\nm: {value: 20, tex: 2e1x}\nodd: '{{n}}'";
        let constants: Constants = parse(text, Path::new("")).unwrap();
        for (text, filled) in [
            ("{{n}} {{n.value}}", "1000000000000000003 1000000000000000003"),
            ("{{m}}, {{m.tex}}", "20, 2e1x"),
            ("int a[1] = {{{m}}};", "int a[1] = {20};"),
            ("{{odd}}", "{{n}}"),
            ("{{k}} {{n.tex}} {{ n }} }} {{", "{{k}} {{n.tex}} {{ n }} }} {{"),
        ] {
            assert_eq!(constants.fill_in(text), filled);
        }
    }
}
