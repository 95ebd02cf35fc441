//! The contents of `static/`, embedded in the binary, and what is read off them once.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rust_embed::Embed;
use serde_json::Value;
use sha2::{Digest, Sha256};
use url::Url;

#[derive(Embed)]
#[folder = "static/"]
pub(super) struct Files;

/// A digest of every file. It is part of each file's URL, so browsers may cache them for ever
/// and still never run a script from before an upgrade.
pub(crate) static BUILD: LazyLock<String> = LazyLock::new(|| {
    let mut digest = Sha256::new();
    for file in Files::iter().filter_map(|name| Files::get(&name)) {
        digest.update(file.metadata.sha256_hash());
    }
    hex::encode(&digest.finalize()[..5])
});

pub(super) fn text(name: &str) -> String {
    let file = Files::get(name);
    file.map_or_else(String::new, |file| {
        String::from_utf8_lossy(&file.data).into()
    })
}

fn texts(language: &str) -> Value {
    serde_json::from_str(&text(&format!("lang/{language}.json"))).unwrap_or_default()
}

/// Each language's code, and its name for itself.
pub(super) fn languages() -> BTreeMap<String, Value> {
    let language = |file: &str| {
        let code = file.strip_prefix("lang/")?.strip_suffix(".json")?;
        Some((code.to_owned(), texts(code).get("language.name")?.clone()))
    };
    Files::iter().filter_map(|file| language(&file)).collect()
}

/// One of the page's English texts.
pub(super) fn english(key: &str) -> &'static str {
    static ENGLISH: LazyLock<Value> = LazyLock::new(|| texts("en"));
    ENGLISH[key].as_str().unwrap_or_default()
}

/// A module and all that it imports statically, directly or not.
pub(super) fn module_graph(entry: &str) -> Vec<String> {
    let mut modules = vec![entry.to_owned()];
    let mut scanned = 0;
    while let Some(module) = modules.get(scanned).cloned() {
        scanned += 1;
        for import in text(&module)
            .lines()
            .filter_map(|line| import(&module, line))
        {
            if !modules.contains(&import) {
                modules.push(import);
            }
        }
    }
    modules
}

/// The file that a line of `module` imports. The formatter keeps imports in this one form.
fn import(module: &str, line: &str) -> Option<String> {
    let (start, target) = line.strip_suffix("\";")?.split_once(" from \"")?;
    if !["import ", "export ", "}"]
        .iter()
        .any(|word| start.starts_with(word))
    {
        return None;
    }
    let url = Url::parse(&format!("static:/{module}"))
        .ok()?
        .join(target)
        .ok()?;
    Some(url.path().trim_start_matches('/').to_owned())
}
