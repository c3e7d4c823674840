//! Lists the vertices that share a point, starting at vertex 10^18 of the dragon curve.

use cardfold_paperfold::{Curve, Pattern};

fn main() {
    let dragon = Curve::new(Pattern::REGULAR);
    for vertex_index in (1_000_000_000_000_000_000..).take(5) {
        let point = dragon.point(vertex_index);
        let vertex_indices: Vec<u64> = dragon.locate(point).collect();
        println!("({}, {}) has the vertices {vertex_indices:?}", point.x, point.y);
    }
}
