macro_rules! units { ($($Number:ty)*) => { $(impl crate::outer::Unit for $Number { fn unit() -> Self { 1 } })* } }

units!(u8 u16);

pub(crate) fn longest() -> usize {
    crate::longest!("ab", "c")
}
