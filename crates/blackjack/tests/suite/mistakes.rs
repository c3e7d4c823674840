//! The mistakes of a custom chart.

use cardfold_blackjack::Value::{Ace, Eight, Six};
use cardfold_blackjack::*;
use cardfold_tests::support::*;

use crate::fixtures::*;

#[test]
fn costs_of_independent_mistakes_sum_to_the_ev_loss() {
    let (table, mut chart) = (build_table(6, Rules::default()), BASIC_CHART.clone());
    assert_eq!(table.mistakes(&chart), []);
    chart.set(RowHand::Pair(Eight), Ace, ChartPlay::Hit).unwrap();
    chart.set(RowHand::Hard(13), Six, ChartPlay::Hit).unwrap();
    let mistakes = table.mistakes(&chart);
    let cells: Vec<_> =
        mistakes.iter().map(|mistake| (mistake.hand, mistake.up, mistake.better)).collect();
    assert_eq!(
        cells,
        [(RowHand::Hard(13), Six, ChartPlay::Stand), (RowHand::Pair(Eight), Ace, ChartPlay::Split)]
    );
    let ev_loss =
        table.edge_under(&Strategy::Chart).ev - table.edge_under(&Strategy::Own(chart)).ev;
    assert_close(mistakes[0].cost + mistakes[1].cost, ev_loss);
}

#[test]
fn mistake_in_a_card_count_row_reports_its_card_count() {
    let table = build_table(6, Rules { charlie: Charlie::new(5).ok(), ..Rules::default() });
    let (mut chart, label) = (table.chart().plays(), "13 (4 cards)".parse().unwrap());
    chart.set_entry(label, Six, ChartPlay::Stand.into()).unwrap();
    let [mistake] = table.mistakes(&chart)[..] else { panic!("expected exactly one mistake") };
    assert_eq!((mistake.to_label(), mistake.up, mistake.better), (label, Six, ChartPlay::Hit));
    let ev_loss =
        table.edge_under(&Strategy::Chart).ev - table.edge_under(&Strategy::Own(chart)).ev;
    assert_close(mistake.cost, ev_loss);
}
