//! What a file's path says about its part in a case.
//!
//! An input and its answer have paths that differ only in the words for "in" and "out".

use std::ops::Range;

const INPUT_WORDS: [&str; 5] = ["in", "input", "inputs", "inp", "i"];
/// Where an input has several answers, the earlier word wins.
const ANSWER_WORDS: [&str; 10] =
    ["ans", "answer", "answers", "a", "expected", "out", "output", "outputs", "sol", "o"];
/// Sources, documents and leftovers, which are no part of a case whatever they are called.
/// The last is from `1.in:Zone.Identifier`, which Windows leaves beside a download.
const FOREIGN_ENDINGS: &str = "c cc cpp cxx h hpp rs py pyc java class kt go js ts cs pas hs rb sh \
                               bat exe md tex pdf html xml yaml yml toml log bak orig swp tmp \
                               png jpg svg zip gz tar 7z rar identifier";

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Role {
    Input,
    Answer,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// The whole name of a folder.
    Folder,
    InFolderName,
    InFileName,
    /// All that follows the last dot.
    Ending,
}

/// One word for "in" or "out".
struct Word {
    span: Range<usize>,
    place: Place,
    role: Role,
    /// Its position in the list of its role.
    rank: usize,
}

/// A path below the test folder, with `/` between its parts.
pub struct Name {
    text: String,
    words: Vec<Word>,
}

/// How well an answer suits an input. The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    /// Which words differ, counted from the end: `X.ans` beside `X.in` beats one in another folder.
    pub differing: Vec<usize>,
    differs_in_case: bool,
    ranks: Vec<usize>,
}

impl Name {
    pub fn new(text: String) -> Self {
        let file_start = text.rfind('/').map_or(0, |slash| slash + 1);
        let mut words: Vec<Word> =
            spans_of_words(&text).filter_map(|span| Word::at(&text, span, file_start)).collect();
        // A lone letter is more often a problem or a subtask, so it counts only as a last resort.
        let is_letter = |word: &Word| word.span.len() == 1;
        let chosen = words.last().filter(|last| match last.place {
            Place::Ending => !ends_in_subtask(&text),
            _ => words.iter().filter(|word| word.span.start >= file_start).all(is_letter),
        });
        let chosen = chosen.map(|word| word.span.start);
        words.retain(|word| !is_letter(word) || Some(word.span.start) == chosen);
        Self { text, words }
    }

    /// The path without its words, which an input and its answer share.
    pub fn pattern(&self) -> String {
        self.rewritten(|_| Some("\0".into())).to_lowercase()
    }

    /// Whether `answer`, which has the same pattern, goes with this input.
    pub fn fit(&self, answer: &Self) -> Option<Fit> {
        let mut differing = Vec::new();
        let mut ranks = Vec::new();
        let mut in_other_folder = false;
        for (from_end, (ours, theirs)) in self.words.iter().zip(&answer.words).rev().enumerate() {
            match (ours.role, theirs.role) {
                (Role::Input, Role::Answer) => {
                    differing.push(from_end);
                    ranks.push(theirs.rank);
                    in_other_folder |= ours.place == Place::Folder;
                }
                _ if ours.role == theirs.role && ours.rank == theirs.rank => {}
                _ => return None,
            }
        }
        // `way-in.in` and `way-out.in` are two inputs.
        let is_told_apart = self.ending_word().is_none() || differing.first() == Some(&0);
        let [ours, theirs] = [self, answer].map(|name| name.rewritten(|_| Some(String::new())));
        (!differing.is_empty() && (is_told_apart || in_other_folder)).then_some(Fit {
            differing,
            differs_in_case: ours != theirs,
            ranks,
        })
    }

    pub fn is_foreign(&self) -> bool {
        let ending = self.ending().to_lowercase();
        FOREIGN_ENDINGS.split(' ').any(|foreign| foreign == ending) && !ends_in_subtask(&self.text)
            || self.text.ends_with('~')
            || ["readme", "readme.txt"].contains(&&*self.file_name().to_lowercase())
    }

    /// Whether it ends in `.in` or `.ans`, which nothing but a case does.
    pub fn is_unmistakable(&self) -> bool {
        self.ending_word().is_some_and(|word| word.rank == 0)
    }

    /// What a file without a partner seems to be. `paired` are the files that have one.
    pub fn role_alone(&self, paired: &[&Self]) -> Option<Role> {
        let word = self.deciding_word()?;
        let ending = self.ending().to_lowercase();
        let is_data = ["", "txt", "dat"].contains(&&*ending)
            || ending.starts_with(|first: char| first.is_ascii_digit())
            || ends_in_subtask(&self.text)
            || paired.iter().any(|other| other.ending().eq_ignore_ascii_case(&ending));
        let is_numbered = self.file_name().contains(|symbol: char| symbol.is_ascii_digit());
        let is_one_of_a_series = || {
            let start = &self.text[..word.span.end];
            paired.iter().any(|other| other.text.starts_with(start))
        };
        let spelling = self.text[word.span.clone()].to_lowercase();
        let is_likely = match word.place {
            Place::Ending => word.span.len() > 1 || is_numbered,
            Place::Folder => is_data,
            // More often a solution than an answer.
            _ if spelling == "sol" => is_data && is_one_of_a_series(),
            Place::InFolderName => is_data && (is_numbered || is_one_of_a_series()),
            Place::InFileName => {
                let ends_the_name =
                    matches!(self.text[word.span.end..].chars().next(), None | Some('.'));
                is_data && (is_numbered || ends_the_name || is_one_of_a_series())
            }
        };
        is_likely.then_some(word.role)
    }

    /// The likeliest path of the missing half.
    pub fn partner(&self, role: Role) -> String {
        let last_in_name = self.words.last().filter(|word| word.place != Place::Folder);
        self.rewritten(|word| {
            let is_last = last_in_name.is_some_and(|last| last.span == word.span);
            let is_swapped = word.role == role && (is_last || word.place == Place::Folder);
            is_swapped.then(|| self.opposite(word))
        })
    }

    fn opposite(&self, word: &Word) -> String {
        let spelling = &self.text[word.span.clone()];
        let is_in_folder = self.words.iter().any(|word| word.place == Place::Folder);
        let opposite = match &*spelling.to_lowercase() {
            "in" if word.place == Place::Ending && !is_in_folder => "ans",
            "in" | "inp" => "out",
            "input" => "output",
            "inputs" => "outputs",
            "i" => "o",
            "o" => "i",
            "output" | "answer" | "expected" => "input",
            "outputs" | "answers" => "inputs",
            _ => "in",
        };
        if spelling.contains(char::is_lowercase) {
            opposite.into()
        } else {
            opposite.to_uppercase()
        }
    }

    /// The ending, else a folder, else the last word.
    fn deciding_word(&self) -> Option<&Word> {
        let folder = self.words.iter().rfind(|word| word.place == Place::Folder);
        self.ending_word().or(folder).or(self.words.last())
    }

    fn ending_word(&self) -> Option<&Word> {
        self.words.last().filter(|word| word.place == Place::Ending)
    }

    fn file_name(&self) -> &str {
        self.text.rsplit('/').next().unwrap_or_default()
    }

    fn ending(&self) -> &str {
        self.file_name().rsplit_once('.').map_or("", |(_, ending)| ending)
    }

    fn rewritten(&self, replacement: impl Fn(&Word) -> Option<String>) -> String {
        let mut text = self.text.clone();
        for word in self.words.iter().rev() {
            if let Some(replacement) = replacement(word) {
                text.replace_range(word.span.clone(), &replacement);
            }
        }
        text
    }
}

impl Word {
    fn at(text: &str, span: Range<usize>, file_start: usize) -> Option<Self> {
        let spelling = &text[span.clone()];
        let rank_in =
            |words: &[&str]| words.iter().position(|word| word.eq_ignore_ascii_case(spelling));
        let (role, rank) = match rank_in(&INPUT_WORDS) {
            Some(rank) => (Role::Input, rank),
            None => (Role::Answer, rank_in(&ANSWER_WORDS)?),
        };
        let before = text[..span.start].chars().next_back().unwrap_or('/');
        let after = text[span.end..].chars().next();
        let place = match (before, after) {
            ('/', Some('/')) => Place::Folder,
            _ if span.start < file_start => Place::InFolderName,
            ('.', None) => Place::Ending,
            _ => Place::InFileName,
        };
        let is_between_dots = matches!((before, after), ('/' | '.', Some('.')));
        let counts = match spelling {
            "a" | "A" => place == Place::Ending,
            "i" | "I" | "o" | "O" => {
                place == Place::Ending || place == Place::InFileName && is_between_dots
            }
            _ => true,
        };
        counts.then_some(Self { span, place, role, rank })
    }
}

/// As in `sum.in.a` or `sum.out.c`, where the letter is neither a word nor a language.
fn ends_in_subtask(text: &str) -> bool {
    let text = text.to_lowercase();
    let before_letter = text.strip_suffix(|last: char| last.is_ascii_alphabetic());
    before_letter.is_some_and(|before| before.ends_with(".in.") || before.ends_with(".out."))
}

/// The runs of ASCII letters, with `sampleInput` taken as two.
fn spans_of_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let continues = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && b.is_ascii_alphabetic()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let mut end = 0;
    text.as_bytes().chunk_by(continues).filter_map(move |run| {
        end += run.len();
        run[0].is_ascii_alphabetic().then(|| end - run.len()..end)
    })
}
