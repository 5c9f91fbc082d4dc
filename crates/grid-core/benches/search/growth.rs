//! The other tools at two sizes, to show that their time follows the cells.

use crate::maps::{Map, START};
use crate::row::{Row, Task};
use grid_core::search::bfs;
use grid_core::{Bounds3, Cycle, Grid, ORTHOGONAL, Plane, Pos3, Rect, sections};

const TOOLS: [(&str, Task); 7] = [
    ("best_paths", |map| {
        let search = bfs(map.tolls.bounds(), [START], |&pos, next| next.extend(map.steps(pos)));
        let best = search.best_paths(|&pos| pos == map.goal).unwrap();
        best.count_modulo(1_000_000_007).unwrap() as usize
    }),
    ("sides", |map| map.tolls.regions(&ORTHOGONAL).iter().map(|region| region.sides()).sum()),
    ("Cycle", |map| Cycle::find(map.tolls.clone(), Grid::flip_top_bottom).length()),
    ("Plane", |map| {
        Plane::from_grid(&map.tolls, |&toll| (toll == 0).then_some('#')).to_string().len()
    }),
    ("Bounds3", |map| {
        let side = map.tolls.bounds().rows();
        let space = Bounds3::new(10, side / 10, side);
        bfs(space, [Pos3::new(0, 0, 0)], |&at, next| next.extend(space.neighbours(at))).count()
    }),
    ("sections", |map| {
        let text = format!("{0}\n\n{0}", map.tolls);
        sections(&text)[1].read(Grid::<u8>::parse_digits).unwrap().bounds().area()
    }),
    ("sums", |map| {
        let sums = map.tolls.sums().unwrap();
        let up_to = |bottom_right| sums.over(Rect { top_left: START, bottom_right }) as usize;
        map.tolls.bounds().positions().map(up_to).sum()
    }),
];

pub fn all() -> impl Iterator<Item = Row> {
    TOOLS.into_iter().flat_map(|(name, task)| {
        [
            Row::new(&format!("growth: {name}, 300×300"), || Map::scattered(300), task),
            Row::new(&format!("growth: {name}, 3000×3000"), || Map::scattered(3000), task),
        ]
    })
}
