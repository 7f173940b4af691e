//! Compiles the `.proto` files with protox, so that nobody has to install `protoc`.

const FILES: [&str; 2] = ["provider.proto", "controller.proto"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for file in FILES {
        println!("cargo::rerun-if-changed={file}");
    }
    tonic_prost_build::configure()
        .build_transport(false)
        // Values stay slices of the receive buffer instead of being copied out of it.
        .bytes(".tfplugin6.DynamicValue")
        .bytes(".tfplugin6.RawState")
        .compile_fds(protox::compile(FILES, ["."])?)?;
    Ok(())
}
