macro_rules! toll {
    ($cell:expr) => {
        match $cell {
            DOOR => 9,
            _ => 1,
        }
    };
}

pub mod inner;

pub(crate) trait Unit {
    fn unit() -> Self;
}
