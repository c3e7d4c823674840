//! Prints the native checksum.

fn main() {
    println!("{}", checksum::compute_checksum());
}
