//! Any file gives mistakes that can be shown, or a model that every emitter can write.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use codegen::model::Kind;
use tempfile::TempDir;

static ROOT: LazyLock<TempDir> = LazyLock::new(|| {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("schema/p");
    for kind in Kind::TYPES {
        fs::create_dir_all(folder.join(kind.folder())).unwrap();
    }
    fs::write(folder.join("provider.yaml"), "description: d\nexamples: [{ config: '' }]").unwrap();
    fs::write(folder.join("shared.yaml"), include_str!("../../tests/schema/fixture/shared.yaml"))
        .unwrap();
    root
});

fn check(bytes: &[u8], kind: Kind) {
    let file = ROOT.path().join("schema/p").join(kind.folder()).join("x.yaml");
    fs::write(&file, bytes).unwrap();
    match codegen::load(ROOT.path()) {
        Err(mistakes) => drop(mistakes.to_string()),
        Ok(providers) => {
            drop(codegen::rust::files(&providers[0]));
            drop(docs_gen::files(&providers[0]));
            assert_eq!(codegen::breaking::changes(&providers, &providers), [""; 0]);
        }
    }
    fs::remove_file(file).unwrap();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for kind in Kind::TYPES {
        check(bytes, kind);
    }
});
