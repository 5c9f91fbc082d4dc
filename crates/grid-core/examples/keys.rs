//! Walk from `@` to `$`. A door `A` to `F` opens once you have walked over its key, `a` to `f`.
//! A state is a cell and a mask of keys.

use grid_core::search::{Path, bfs};
use grid_core::{Grid, ORTHOGONAL, Pos};

const VAULT: &str = "
    b.A.@.a
    ####.##
    $..B...";

fn open(vault: &Grid<u8>) -> Option<Path<(Pos, u8), usize>> {
    let starts = vault.find_all(&b'@').map(|pos| (pos, 0));
    let search = bfs((vault.bounds(), 0..1 << 6), starts, |&(pos, keys), next| {
        for to in vault.neighbours(pos, &ORTHOGONAL) {
            match vault[to] {
                b'#' => {}
                door @ b'A'..=b'F' if keys & 1 << (door - b'A') == 0 => {}
                key @ b'a'..=b'f' => next.push((to, keys | 1 << (key - b'a'))),
                _ => next.push((to, keys)),
            }
        }
    });
    search.path_to(|&(pos, _)| vault[pos] == b'$')
}

fn main() -> Result<(), grid_core::ParseError> {
    for (pos, keys) in open(&VAULT.parse()?).into_iter().flat_map(|path| path.states) {
        println!("{pos} with keys {keys:06b}");
    }
    Ok(())
}

#[test]
fn keys_are_fetched_in_order() {
    // 2 steps to a, 6 to b, 4 back, 2 down and 4 to the prize.
    assert_eq!(open(&VAULT.parse().unwrap()).unwrap().cost, 18);
    assert_eq!(open(&"@Aa$".parse().unwrap()), None);
}
