//! An iterator over the vertices of a curve.

use core::iter::FusedIterator;

use super::Curve;
use crate::creases::make_size_hint;
use crate::{Folds, Heading, Point};

/// An iterator over the vertex positions of a curve, returned by [`Curve::path`]. Skipping takes
/// logarithmic time.
#[derive(Clone, Debug)]
pub struct Path<'a> {
    curve: &'a Curve,
    folds: Folds,
    /// The index of the next vertex. `point` and `heading` describe that vertex.
    index: u128,
    point: Point,
    heading: Heading,
}

impl Curve {
    /// Returns the positions of vertices 0 to 2^`folds`, in order.
    ///
    /// ```
    /// use cardfold_paperfold::{Curve, Folds, Pattern};
    /// let dragon = Curve::new(Pattern::REGULAR);
    /// assert!(dragon.path(Folds::new(2)?).map(|point| point.y).eq([0, 0, 1, 1, 2]));
    /// # Ok::<(), cardfold_paperfold::Error>(())
    /// ```
    pub const fn path(&self, folds: Folds) -> Path<'_> {
        Path { curve: self, folds, index: 0, point: Point { x: 0, y: 0 }, heading: Heading::East }
    }
}

impl Path<'_> {
    fn count_remaining_vertices(&self) -> u128 {
        u128::from(self.folds.crease_count()) + 2 - self.index
    }
}

impl Iterator for Path<'_> {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let point = (self.count_remaining_vertices() > 0).then_some(self.point)?;
        self.index += 1;
        self.point = point + self.heading.to_unit_vector();
        self.heading = self.heading.turn_at(self.curve.pattern().compute_crease(self.index as u64));
        Some(point)
    }

    fn nth(&mut self, skip_count: usize) -> Option<Point> {
        self.index += self.count_remaining_vertices().min(skip_count as u128);
        if let Ok(index) = u64::try_from(self.index) {
            self.point = self.curve.point(index);
            self.heading = self.curve.heading(index);
        } else {
            // Only the last vertex of 64 folds has an index above `u64::MAX`.
            self.point = self.curve.end(self.folds);
        }
        self.next()
    }

    fn last(self) -> Option<Point> {
        (self.count_remaining_vertices() > 0).then(|| self.curve.end(self.folds))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        make_size_hint(self.count_remaining_vertices())
    }
}

impl FusedIterator for Path<'_> {}
