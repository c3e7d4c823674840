use std::collections::{HashMap, HashSet};

use cardfold_paperfold::{Bounds, Curve, Folds, Pattern, Point};
use cardfold_tests::paper;
use cardfold_tests::support::make_proptest_config;
use proptest::prelude::*;

use crate::support::make_folds;

/// Returns the vertex positions according to the oracle.
fn simulate_path(pattern: &str, fold_count: u64) -> Vec<Point> {
    let creases = paper::compute_creases(fold_count as usize, pattern);
    paper::trace_curve(&creases).into_iter().map(|(x, y)| Point { x, y }).collect()
}

#[test]
fn path_reaches_last_vertex_of_64_folds() {
    let curve = Curve::new(Pattern::REGULAR);
    let mut path = curve.path(Folds::MAX);
    assert_eq!(path.nth(usize::MAX), Some(Point { x: 1 << 32, y: -1 }));
    assert_eq!(path.next(), Some(Point { x: 1 << 32, y: 0 }));
    assert_eq!(path.next(), None);
    assert_eq!(curve.path(Folds::MAX).skip(1).nth(usize::MAX), Some(curve.end(Folds::MAX)));
}

#[test]
fn exhausted_path_has_no_last_vertex() {
    let curve = Curve::new(Pattern::REGULAR);
    let mut path = curve.path(make_folds(1));
    assert_eq!(path.nth(2), Some(Point { x: 1, y: 1 }));
    assert_eq!(path.last(), None);
}

#[test]
fn locate_accepts_extreme_coordinates() {
    let point = Point { x: i64::MIN, y: i64::MAX };
    assert_eq!(Curve::new(Pattern::REGULAR).locate(point).count(), 0);
}

#[test]
fn coordinates_are_below_2_to_the_34() {
    for pattern in ["0", "1", "01", "011", "0011", "10010"] {
        let Bounds { min_x, max_x, min_y, max_y } =
            Curve::new(pattern.parse().unwrap()).bounds(Folds::MAX);
        assert!(
            [min_x, max_x, min_y, max_y].iter().all(|bound| bound.abs() < 1 << 34),
            "{pattern}"
        );
    }
}

proptest! {
    #![proptest_config(make_proptest_config(100))]

    #[test]
    fn path_matches_simulation(
        pattern_text in "[01]{1,6}",
        fold_count in 0..10_u64,
        skip_count in 0..600_usize,
    ) {
        let curve = Curve::new(pattern_text.parse()?);
        let path = curve.path(make_folds(fold_count));
        let expected = simulate_path(&pattern_text, fold_count);
        prop_assert_eq!(path.size_hint().0, expected.len());
        prop_assert_eq!(path.clone().last(), expected.last().copied());
        prop_assert!(path.clone().skip(skip_count).eq(expected.iter().copied().skip(skip_count)));
        prop_assert!(path.eq(expected));
    }

    #[test]
    fn vertex_queries_match_simulation(pattern_text in "[01]{1,6}", fold_count in 0..10_u64) {
        let curve = Curve::new(pattern_text.parse()?);
        let points = simulate_path(&pattern_text, fold_count);
        let mut doubled_midpoints = HashSet::new();
        let mut indices_by_point = HashMap::<Point, Vec<u64>>::new();
        for (index, &[point, next_point]) in (0..).zip(points.array_windows()) {
            prop_assert_eq!(curve.point(index), point);
            prop_assert_eq!(curve.heading(index).to_unit_vector(), next_point - point);
            prop_assert!(doubled_midpoints.insert(point + next_point), "an edge is traversed twice");
            indices_by_point.entry(point).or_default().push(index);
        }
        for (point, expected) in indices_by_point {
            prop_assert!(curve.locate(point).filter(|&index| index < 1 << fold_count).eq(expected));
        }
    }

    #[test]
    fn bounds_match_simulation(pattern_text in "[01]{1,6}", fold_count in 0..10_u64) {
        let points = simulate_path(&pattern_text, fold_count);
        let x_coordinates = points.iter().map(|point| point.x);
        let y_coordinates = points.iter().map(|point| point.y);
        let expected = Bounds {
            min_x: x_coordinates.clone().min().unwrap(),
            max_x: x_coordinates.max().unwrap(),
            min_y: y_coordinates.clone().min().unwrap(),
            max_y: y_coordinates.max().unwrap(),
        };
        prop_assert_eq!(Curve::new(pattern_text.parse()?).bounds(make_folds(fold_count)), expected);
    }

    #[test]
    fn locate_inverts_point(pattern_text in "[01]{1,64}", index: u64) {
        let curve = Curve::new(pattern_text.parse()?);
        let point = curve.point(index);
        let indices: Vec<u64> = curve.locate(point).collect();
        prop_assert!(indices.contains(&index) && indices.is_sorted());
        prop_assert!(indices.iter().all(|&other_index| curve.point(other_index) == point));
    }

    #[test]
    fn dragon_point_matches_recursive_oracle(index: u64) {
        let Point { x, y } = Curve::new(Pattern::REGULAR).point(index);
        prop_assert_eq!((x, y), paper::compute_vertex(index.into()));
    }
}
