//! Compiles the `.proto` files with protox, so that nobody has to install `protoc`.

use std::path::PathBuf;
use std::{env, fs};

const FILES: [&str; 3] = ["provider.proto", "extension.proto", "controller.proto"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for file in FILES {
        println!("cargo::rerun-if-changed={file}");
    }
    let mut common = protox::compile(FILES, ["."])?;
    let mut extension = common.clone();
    let mut calls = Vec::new();
    for (file, twin) in common.file.iter_mut().zip(&mut extension.file) {
        file.service.retain(|service| service.name() != "Extension");
        twin.service.retain(|service| service.name() == "Extension");
        for service in &mut twin.service {
            service.name = Some("Provider".to_owned());
            calls.extend(service.method.iter().map(|method| method.name().to_owned()));
        }
    }

    tonic_prost_build::configure()
        .build_transport(false)
        // Values stay slices of the receive buffer instead of being copied out of it.
        .bytes(".tfplugin6.DynamicValue")
        .bytes(".tfplugin6.RawState")
        .compile_fds(common)?;

    let folder = PathBuf::from(env::var("OUT_DIR")?).join("extension");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("calls.rs"), format!("&{calls:?}"))?;
    tonic_prost_build::configure()
        .build_transport(false)
        .extern_path(".tfplugin6", "crate::provider")
        .out_dir(folder)
        .compile_fds(extension)?;
    Ok(())
}
