fn main() {
    if std::env::args().any(|argument| argument == "linger") {
        // The lock shows that this process is alive.
        let file = std::fs::File::create("alive").unwrap();
        file.lock().unwrap();
        std::thread::sleep(std::time::Duration::from_secs(600));
    }
    println!("{:?}", engine::lead().names());
}
