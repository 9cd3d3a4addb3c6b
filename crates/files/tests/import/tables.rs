use vouchsafe_files::{DateOrder, Input};

use crate::{Reading, facts, left_out, read};

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "fact,topic,date\n\"Tea, hot.\",Food,2024-03-25\nJam.,Food,2024-02-01\n",
        "My notes;;\r\n\r\nDate;TOPIC;Fact\r\n25.03.2024;Food;Tea, hot.\r\n;;\r\n01.02.2024;Food;Jam.",
        "Facts\n\nFact Text\tTopic\tCreated At\t\nTea, hot.\tFood\t3/25/2024\t\nJam.\tFood\t2/1/2024\t\n",
        "sep=|\ntopic|text|date\nFood|Tea, hot.|25/03/2024\ntopic|text|date\nFood|Jam.|01/02/2024\n",
        "# Exported\ntopic, notes, date\nFood, \"Tea, hot.\" , 45376\n# More\nFood, Jam., 1 Feb 2024\n",
    ] {
        let reading = read("a.csv", text);
        assert_eq!(
            (facts(&reading), left_out(&reading)),
            (vec!["Tea, hot.", "Jam."], vec![]),
            "{text}"
        );
        assert_eq!(reading.all("topic"), ["Food", "Food"]);
        assert_eq!(reading.dates(), ["2024-03-25T00:00:00Z", "2024-02-01T00:00:00Z"], "{text}");
    }
}

#[test]
fn a_stray_comma_or_quote_costs_one_row_and_is_named() {
    let text = "fact,topic\nTea, not coffee,a\n\"Never closed,b\n\n\"Two\nlines\",c\n,d\nTea, not jam,\n\
                \"Ship it\" is the motto,e\n";
    let reading = read("a.csv", text);
    assert_eq!(facts(&reading), ["Two\nlines", "\"Ship it\" is the motto"]);
    assert_eq!(reading.lines(), [5, 9]);
    let causes =
        ["2 It has 3 cells", "3 A quote is opened", "7 It has no text", "8 It has 3 cells"];
    assert_eq!(left_out(&reading).len(), causes.len());
    for (reported, cause) in left_out(&reading).iter().zip(causes) {
        assert!(reported.starts_with(&format!("a.csv:{cause}")), "{reported}");
    }
}

#[test]
fn one_column_keeps_its_commas_and_no_header_is_refused() {
    assert_eq!(facts(&read("a.csv", "Fact\nTea, not coffee; ever.")), ["Tea, not coffee; ever."]);
    assert!(left_out(&read("a.csv", "Tea.,a\nJam.,b"))[0].contains("No header names a column"));
}

#[test]
fn an_ambiguous_date_is_never_guessed() {
    let text = Some("fact,date\nTea.,01/02/2024".to_owned());
    let mut input = Input { text, ..Input::default() };
    let reading = Reading::of(&input);
    assert!(reading.entries.is_empty() && reading.files[0].has_ambiguous_dates);
    input.date_order = Some(DateOrder::MonthFirst);
    assert_eq!(Reading::of(&input).dates(), ["2024-01-02T00:00:00Z"]);
}

#[test]
fn another_lists_subject_is_a_topic_and_its_source_follows_the_line() {
    let reading = read("a.csv", "fact,subject,scope,source\nCats purr.,Biology,wide,A book");
    assert_eq!(
        [reading.all("topic"), reading.all("subject"), reading.all("scope")],
        [["Biology"], [""], [""]]
    );
    assert_eq!(
        crate::fields(&reading.entries[0])["source_provenance"]["source_ref"],
        "a.csv#L2 (A book)"
    );
}
