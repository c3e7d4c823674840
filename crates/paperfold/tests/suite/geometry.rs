use cardfold_paperfold::{Error, Heading, Point};

#[test]
fn point_parses_from_common_notations() {
    let expected = Point { x: -2, y: 1 };
    for text in ["-2,1", "-2 1", "-2, 1", "(-2, 1)", " ( -2 , +1 ) ", "[-2,1]", "-2\t1\r\n"] {
        assert_eq!(text.parse(), Ok(expected), "{text:?}");
    }
}

#[test]
fn invalid_point_text_is_rejected() {
    for text in ["", "-2", "-2,", "-2,1,0", "-2,,1", "1,000 5", "1 2 3", "(-2,1", "(-2,1]", "1.5,2"]
    {
        assert_eq!(text.parse::<Point>(), Err(Error::InvalidPoint), "{text:?}");
    }
    assert_eq!("9223372036854775808,0".parse::<Point>(), Err(Error::CoordinateTooLarge));
}

#[test]
fn point_and_heading_are_displayed() {
    assert_eq!(format!("{} {}", Point { x: -2, y: 1 }, Heading::North), "-2,1 north");
}
