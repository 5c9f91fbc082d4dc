pub const TEXT: &str = include_str!("text.txt");
pub const BYTES: &[u8] =
    include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/elsewhere/text.txt"));
