fn main() {
    println!("{:?}", engine::lead().names());
}
