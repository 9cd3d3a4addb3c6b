fn main() {
    // The interface is embedded in the binary.
    println!("cargo:rerun-if-changed=../ui/dist");
    tauri_build::build();
}
