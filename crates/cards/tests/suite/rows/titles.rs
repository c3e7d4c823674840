//! Classification of a first line as a hand, an invalid row or a title.

use cardfold_cards::rows::{Entry, Reader};
use cardfold_cards::{Colored, Deck, Standard};

/// Asserts that each of `lines`, as the first line of a file, is the `expected` kind of entry.
#[track_caller]
fn assert_first_lines<D: Deck>(expected: &str, lines: &[&str]) {
    for line in lines {
        let text = format!("{line}\n");
        let mut reader = Reader::<_, D>::new(text.as_bytes(), None);
        let mut entry = None;
        while entry.is_none() && reader.fill().unwrap() {
            entry = reader.next_entry().unwrap();
        }
        let actual = match entry.unwrap() {
            Entry::Row(_) => "hand",
            Entry::BadRow { .. } => "error",
            Entry::Title { .. } => "title",
        };
        assert_eq!(actual, expected, "{line}");
    }
}

#[test]
fn consecutively_numbered_labels_are_a_header() {
    let headers = [
        "c1,c2,c3,c4,c5",
        "c5,c4,c3,c2,c1",
        "C0 C1 C2 C3 C4",
        "S1,C1,S2",
        "S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,CLASS",
        "h1,h2,c1,c2,c3,c4,c5",
        "id,c1,c2,c3,c4,c5,note",
        "Card 1;Card 2",
        "c_1,c_2,c_3,c_4,c_5",
        "r1,s1,r2,s2",
        "Q1,Q2,Q3,Q4",
        "0,1,2,3,4,5,6",
        "1,2,3,4,5",
        "0",
    ];
    assert_first_lines::<Standard>("title", &headers);
    assert_first_lines::<Colored>("title", &headers);
}

#[test]
fn valid_cards_are_a_hand_even_if_numbered() {
    assert_first_lines::<Standard>("hand", &["C2,C3,C4,C5,C6", "♥A ♥K", "Ace of Hearts"]);
    assert_first_lines::<Colored>("hand", &["R1,R2,R3,R4,R5", "R1 R2 B1 B2 Y1"]);
}

#[test]
fn invalid_hand_is_not_skipped_as_title() {
    let standard_hands = [
        "A K Q J T",
        "AKQJT",
        "akqjt",
        "A,K,Q,J,10",
        "A/K/Q/J/T",
        "A–K–Q–J–T",
        "A K | Q J T",
        "2 3 4 5 7",
        "23457",
        "5 4 3 2 1",
        "1 2 3 4 9",
        "1 13 12 11 10",
        "1h 13h 12h 11h 14h",
        "A K Q J X",
        "AKs",
        "AKo",
        "1 13",
        "1 2 3 4 9 w x y z",
        "A—K—Q",
        "1 2 3 4 9 x y",
        "A\u{A0}K\u{A0}Q",
        "Ace King Queen Jack Ten",
        "Ace of Hearts, King of Hearts, Queen of Harts",
        "AhKhQhJhTh,1",
        "H1 H2 H3 H5 H6",
        "H1 H2 HK HQ HJ",
        "HAHKHXHJHT",
        "🂱🂾🂼🂻🂺",
        "🂼 🂱 🂾",
    ];
    assert_first_lines::<Standard>("error", &standard_hands);
    let colored_hands =
        ["5 5 7 5 7", "55757", "R Y G B Y", "5R 5Y 7G", "R1 R2 R3 R4 X1", "B 3 X 7"];
    assert_first_lines::<Colored>("error", &colored_hands);
}

#[test]
fn prose_and_dates_are_titles() {
    let titles = [
        "Hacked hands",
        "Castle casino",
        "Stack sizes",
        "data",
        "Main St game",
        "Ace of Spades Club",
        "Season S2",
        "Table 7",
        "Ago",
        "Tables 3 5 7 9 of the club",
        "2024",
        "3/5/24;;;",
        "2024-05-03 12:30",
        "a,b,c,d,e",
        "-----",
    ];
    assert_first_lines::<Standard>("title", &titles);
    assert_first_lines::<Colored>("title", &titles);
}
