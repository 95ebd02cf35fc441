//! The page is embedded in the binary, so a new or deleted file there needs a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=dist");
}
