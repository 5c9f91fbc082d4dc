//! What a file's path says about its part in a case.
//!
//! An input and its answer have paths that differ only in the words for "in" and "out", as
//! `input/input3.txt` and `output/output3.txt` do. In this file, a "word" is always one of those.

use std::ops::Range;

const INPUT_WORDS: [&str; 5] = ["in", "input", "inputs", "inp", "i"];
/// Where an input has several answers, the earlier word wins.
const ANSWER_WORDS: [&str; 10] =
    ["ans", "answer", "answers", "a", "expected", "out", "output", "outputs", "sol", "o"];
/// The endings of sources, documents and leftovers, which are never part of a case.
/// The last is from `1.in:Zone.Identifier`, which Windows leaves beside a download.
const IGNORED_ENDINGS: &str = "c cc cpp cxx h hpp rs py pyc java class kt go js ts cs pas hs rb sh \
                               bat exe md tex pdf html xml yaml yml toml log bak orig swp tmp \
                               png jpg svg zip gz tar 7z rar identifier";

/// Which half of a case a file is.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Role {
    Input,
    Answer,
}

/// Where a word stands in a path.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// It is a folder's whole name, as in `in/1.txt`.
    Folder,
    /// It is part of a folder's name, as in `test-in/1.txt`.
    InFolderName,
    /// It is part of the file's name, as in `input1.txt`.
    InFileName,
    /// It is all that follows the last dot, as in `1.in`.
    Ending,
}

/// One word for "in" or "out".
struct Word {
    span: Range<usize>,
    place: Place,
    role: Role,
    /// Its index in [`INPUT_WORDS`] or [`ANSWER_WORDS`].
    rank: usize,
}

/// A path below the test folder, with `/` between its parts.
pub struct Name {
    text: String,
    words: Vec<Word>,
}

/// How well an answer suits an input. A better fit compares as smaller.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    /// The indices of the words that differ, counted from the end of the path. So for `X.in`, an
    /// `X.ans` in the same folder fits better than one in another folder.
    pub differing: Vec<usize>,
    differs_in_case: bool,
    ranks: Vec<usize>,
}

impl Name {
    pub fn new(text: String) -> Self {
        let file_start = text.rfind('/').map_or(0, |slash| slash + 1);
        let mut words: Vec<Word> =
            spans_of_words(&text).filter_map(|span| Word::at(&text, span, file_start)).collect();
        // A single letter such as `a` or `i` usually names a problem or a subtask. It counts as a
        // word only where it is the ending, or where the file's name has no longer word.
        let is_letter = |word: &Word| word.span.len() == 1;
        let chosen = words.last().filter(|last| match last.place {
            Place::Ending => !ends_in_subtask(&text),
            _ => words.iter().filter(|word| word.span.start >= file_start).all(is_letter),
        });
        let chosen = chosen.map(|word| word.span.start);
        words.retain(|word| !is_letter(word) || Some(word.span.start) == chosen);
        Self { text, words }
    }

    /// Whether `text` is one word and nothing else, like the folder name `inputs`.
    pub fn is_word(text: &str) -> bool {
        Self::new(format!("{text}/")).pattern() == "\0/"
    }

    /// The path with a placeholder for each word. An input and its answer have the same pattern.
    pub fn pattern(&self) -> String {
        self.rewritten(|_| Some("\0".into())).to_lowercase()
    }

    /// How well `answer`, which has the same pattern, suits this input, if it does at all.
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
        // If the file's ending is a word, the two paths must differ in that ending or in a folder's
        // name. Otherwise the two inputs `way-in.in` and `way-out.in` would be taken for a pair.
        let is_told_apart = self.ending_word().is_none() || differing.first() == Some(&0);
        let [ours, theirs] = [self, answer].map(|name| name.rewritten(|_| Some(String::new())));
        (!differing.is_empty() && (is_told_apart || in_other_folder)).then_some(Fit {
            differing,
            differs_in_case: ours != theirs,
            ranks,
        })
    }

    /// Whether this is a source file, a document or a backup.
    pub fn is_never_a_case(&self) -> bool {
        let ending = self.ending().to_lowercase();
        IGNORED_ENDINGS.split(' ').any(|ignored| ignored == ending) && !ends_in_subtask(&self.text)
            || self.text.ends_with('~')
            || ["readme", "readme.txt"].contains(&&*self.file_name().to_lowercase())
    }

    /// Whether it ends in `.in` or `.ans`. Only the files of a case have those endings.
    pub fn is_unmistakable(&self) -> bool {
        self.ending_word().is_some_and(|word| word.rank == 0)
    }

    /// Which half of a case a file without a partner seems to be, or `None` for a stray file.
    /// `paired` are the files that have a partner, and they show how this folder names its cases.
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
            // A file called `sol` is more often a solution than an answer.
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

    /// The usual word for the other half, such as `output` for `input`.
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

    /// The word that tells a file's role: its ending, or else a folder, or else the last word.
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

    /// The path with each word replaced by what `replacement` returns for it. `None` keeps the
    /// word.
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

/// Whether the last letter names a subtask, as in `sum.in.a` and `sum.out.c`. It then stands
/// neither for an answer nor for a programming language.
fn ends_in_subtask(text: &str) -> bool {
    let text = text.to_lowercase();
    let before_letter = text.strip_suffix(|last: char| last.is_ascii_alphabetic());
    before_letter.is_some_and(|before| before.ends_with(".in.") || before.ends_with(".out."))
}

/// The runs of ASCII letters. A capital after a small letter starts a new run, as in `sampleInput`.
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
