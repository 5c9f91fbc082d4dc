//! Compiling and starting Java.
//!
//! `javac` wants a file to be named after its public class, and `java` wants the name of the class
//! that has `main`. A submission may be called anything, so we read both names from its text.

use super::compiler::{CompileError, Compiler};
use super::{Program, cache};
use crate::files::read_text;
use anyhow::Result;
use std::ffi::OsString;
use std::path::PathBuf;
use std::{env, fs};

const JAVA_FLAGS: [&str; 11] = [
    // Recursion may go as deep as in other languages.
    "-Xss512m",
    // The heap starts small and stays close to the live data, so that garbage does not cause an
    // MLE. Java's own cap on the heap is set high, because the caller enforces the memory limit.
    "-XX:+UseSerialGC",
    "-Xms64m",
    "-Xmn32m",
    "-XX:MinHeapFreeRatio=20",
    "-XX:MaxRAMPercentage=90.0",
    // Otherwise a program that we stop leaves a file in the temporary folder.
    "-XX:-UsePerfData",
    // The output must not depend on the user's locale, which may have a decimal comma.
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-DONLINE_JUDGE=true",
];

pub fn compile(sources: &[PathBuf]) -> Result<Program> {
    let javac = Compiler::new("JAVAC", "javac");
    let texts: Vec<String> = sources.iter().map(|file| read_text(file)).collect::<Result<_>>()?;
    let outlines: Vec<Outline> = texts.iter().map(|text| Outline::of(text)).collect();
    let key = || Some((javac.identity()?, &texts));
    let mut program = cache::build_once(key, |classes, scratch| {
        fs::create_dir(classes)?;
        let mut copies = Vec::new();
        for (index, (text, outline)) in texts.iter().zip(&outlines).enumerate() {
            let folder = scratch.join(index.to_string());
            let copy = folder.join(format!("{}.java", outline.public_class.unwrap_or("Main")));
            fs::create_dir(folder).and_then(|()| fs::write(&copy, text))?;
            copies.push(copy);
        }
        let mut flags: Vec<OsString> = vec!["-encoding".into(), "UTF-8".into()];
        flags.extend(copies.iter().map(OsString::from));
        // An empty class path keeps javac from using other sources in the current folder.
        let outputs = ["-cp".into(), classes.into(), "-d".into(), classes.into()];
        javac.run(&sources[0], &flags, &outputs).map_err(|mut error| {
            if let Some(CompileError(message)) = error.downcast_mut() {
                for (copy, source) in copies.iter().zip(sources) {
                    *message = message.replace(&*copy.to_string_lossy(), &source.to_string_lossy());
                }
            }
            error
        })
    })?;
    let Some(main_class) = outlines.iter().find_map(Outline::main_class) else {
        return Err(CompileError(format!("{} has no method `main`", sources[0].display())).into());
    };

    // The `java` on the PATH may be older than the compiler, so we prefer the one beside that.
    let name = format!("java{}", env::consts::EXE_SUFFIX);
    let beside = javac.file().map(|file| file.with_file_name(&name)).filter(|java| java.is_file());
    let mut command: Vec<OsString> = vec![beside.unwrap_or(name.into()).into()];
    command.extend(JAVA_FLAGS.map(OsString::from));
    let classes = program.command.remove(0);
    command.extend(["-cp".into(), classes, main_class.into()]);
    Ok(Program { command, ..program })
}

/// The names in a source file that are needed to compile and start it.
#[derive(Default)]
struct Outline<'a> {
    /// The package's name with a dot after it, or nothing.
    package: String,
    public_class: Option<&'a str>,
    /// The classes that have a method `main`. A nested one is spelled `Outer$Inner`.
    with_main: Vec<String>,
}

impl<'a> Outline<'a> {
    fn of(text: &'a str) -> Self {
        let tokens = tokens(text);
        let mut outline = Self::default();
        // For each open brace, the class that it belongs to, if it opens one.
        let mut braces: Vec<Option<&str>> = Vec::new();
        let mut declared = None;
        let mut is_public = false;
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ..] => {
                    let parts = tokens[at + 1..].iter().take_while(|&&token| token != ";");
                    outline.package = parts.copied().chain(["."]).collect();
                }
                ["public", ..] if braces.is_empty() => is_public = true,
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if name.starts_with(is_in_name) =>
                {
                    declared = Some(name);
                    if std::mem::take(&mut is_public) && braces.is_empty() {
                        outline.public_class = Some(name);
                    }
                }
                ["void", "main", "(", ..] => {
                    let classes: Vec<&str> = braces.iter().flatten().copied().collect();
                    outline.with_main.push(classes.join("$"));
                }
                ["{", ..] => braces.push(declared.take()),
                ["}", ..] => {
                    braces.pop();
                    is_public = false;
                }
                _ => {}
            }
        }
        outline
    }

    /// The class to start: the public one if that has `main`, or else `Main`, or else the first.
    fn main_class(&self) -> Option<String> {
        let has_main = |name: &&str| self.with_main.iter().any(|class| class == name);
        let preferred = self.public_class.into_iter().chain(["Main"]).find(has_main);
        let class = preferred.or(self.with_main.first().map(String::as_str))?;
        // Since Java 25, `main` may stand outside any class. Its class is named after the file.
        Some(format!("{}{}", self.package, if class.is_empty() { "Main" } else { class }))
    }
}

/// The names and the punctuation of a source, without its comments and its quoted texts.
fn tokens(mut text: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| text.starts_with(open)) {
            let mut rest = text[open.len()..].chars();
            while !rest.as_str().is_empty() && !rest.as_str().starts_with(close) {
                // In a quoted text, a backslash keeps the next character from closing it.
                if rest.next() == Some('\\') && first != '/' {
                    rest.next();
                }
            }
            text = rest.as_str().strip_prefix(close).unwrap_or_default();
            continue;
        }
        let name_length = text.find(|symbol| !is_in_name(symbol)).unwrap_or(text.len());
        let (token, rest) = text.split_at(name_length.max(first.len_utf8()));
        tokens.extend((!first.is_whitespace()).then_some(token));
        text = rest;
    }
    tokens
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '_' | '$')
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn the_public_class_and_the_main_class_are_found() {
        let main = "public static void main(String[] words) {}";
        for (source, public_class, main_class) in [
            ("public final class Sum { MAIN }", Some("Sum"), Some("Sum")),
            ("class Pair { public int a; } class Ü_1 { MAIN }", None, Some("Ü_1")),
            ("package a . b; class A { MAIN } public class B { MAIN }", Some("B"), Some("a.b.B")),
            ("class Demo { MAIN } class Main { MAIN }", None, Some("Main")),
            ("public class A { public static class B { MAIN } }", Some("A"), Some("A$B")),
            ("public record R(int a) { Object o = R.class; { } MAIN }", Some("R"), Some("R")),
            ("// public class A \\\n/* class B { MAIN \\*/ enum C { X; MAIN }", None, Some("C")),
            (r#"class A { char c = '}', d = '\''; String s = "\"}\\"; MAIN }"#, None, Some("A")),
            ("class A { String s = \"\"\"\n \" } \"\"\"; MAIN }", None, Some("A")),
            ("public void main() {} class Helper {}", None, Some("Main")),
            ("public class A { /* never closed MAIN", Some("A"), None),
        ] {
            let source = source.replace("MAIN", main);
            let outline = Outline::of(&source);
            let found = (outline.public_class, outline.main_class());
            assert_eq!(found, (public_class, main_class.map(String::from)), "{source}");
        }
    }
}
