const INCLUDED: u8 = 2 * include!("sum.rs");
