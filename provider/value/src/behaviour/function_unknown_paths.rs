use std::collections::BTreeSet;

use provider_runtime::value::Path;
use provider_runtime::{Attr, Function, Result, Value};

use crate::generated::function_unknown_paths::UnknownPaths;

impl Function for UnknownPaths {
    fn call(self) -> Result<Vec<Attr<String>>> {
        let mut paths = BTreeSet::new();
        collect(&self.value, &Path::default(), &mut paths);
        Ok(paths.into_iter().map(Attr::Known).collect())
    }
}

fn collect(value: &Value, path: &Path, paths: &mut BTreeSet<String>) {
    if !value.is_known() {
        paths.insert(path.to_string());
    }
    for (step, child) in value.children() {
        collect(child, &path.join(step), paths);
    }
}
