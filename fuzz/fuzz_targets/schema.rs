//! Any file gives mistakes that can be shown, or a model that both emitters can write.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use tempfile::TempDir;

static ROOT: LazyLock<TempDir> = LazyLock::new(|| {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("schema/p");
    for kind in codegen::model::Kind::TYPES {
        fs::create_dir_all(folder.join(kind.folder())).unwrap();
    }
    fs::write(folder.join("provider.yaml"), "description: d\nexamples: [{ config: '' }]").unwrap();
    fs::write(folder.join("shared.yaml"), include_str!("../../tests/schema/fixture/shared.yaml"))
        .unwrap();
    root
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder =
        if bytes.windows(8).any(|word| word == b"returns:") { "functions" } else { "resources" };
    let file = ROOT.path().join(format!("schema/p/{folder}/x.yaml"));
    fs::write(&file, bytes).unwrap();
    match codegen::load(ROOT.path()) {
        Err(mistakes) => drop(mistakes.to_string()),
        Ok(providers) => {
            drop((codegen::rust::files(&providers[0]), docs_gen::files(&providers[0])));
            assert_eq!(codegen::breaking::changes(&providers, &providers), [""; 0]);
        }
    }
    fs::remove_file(file).unwrap();
});
