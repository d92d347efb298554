//! From the text of a condition or an effect to a tree of names, before any of them is looked up.

const MAX_LENGTH: usize = 400;
const MAX_DEPTH: usize = 12;

/// By rising strength: each sign with the part that it stands for. Longer signs come first.
const SIGNS: [&[(&str, &str)]; 3] = [
    &[
        ("<=", "at-most"),
        ("≤", "at-most"),
        (">=", "at-least"),
        ("≥", "at-least"),
        ("!=", "unequal"),
        ("≠", "unequal"),
        ("==", "equal"),
        ("=", "equal"),
        ("<", "less"),
        (">", "more"),
    ],
    &[("+", "plus"), ("-", "minus"), ("−", "minus")],
    &[("*", "times"), ("×", "times"), ("/", "divided")],
];

/// A number is a name too.
pub struct Tree {
    pub name: String,
    pub arguments: Vec<Tree>,
}

pub fn parse(text: &str) -> Result<Tree, String> {
    if text.chars().count() > MAX_LENGTH {
        return Err(format!(
            "a condition or an effect may have at most {MAX_LENGTH} characters"
        ));
    }
    let mut parser = Parser(text.trim());
    let tree = parser.operation(0, 0)?;
    match parser.0.split_whitespace().next() {
        None => Ok(tree),
        Some("and") => Err("in place of `and`, make a list, or write all(one, other)".to_owned()),
        Some("or") => Err("in place of `or`, write any(one, other)".to_owned()),
        Some(_) => Err(parser.expected("the end")),
    }
}

/// What is left to read, which never starts with a space.
struct Parser<'a>(&'a str);

impl Parser<'_> {
    fn eat(&mut self, sign: &str) -> bool {
        let rest = self.0.strip_prefix(sign);
        self.0 = rest.map_or(self.0, str::trim_start);
        rest.is_some()
    }

    fn expected(&self, wanted: &str) -> String {
        match self.0.chars().take(20).collect::<String>().as_str() {
            "" => format!("{wanted} is missing at the end"),
            found => format!("`{found}` stands where {wanted} should be"),
        }
    }

    fn operation(&mut self, level: usize, depth: usize) -> Result<Tree, String> {
        let Some(signs) = SIGNS.get(level) else {
            return self.operand(depth);
        };
        let (mut tree, mut depth) = (self.operation(level + 1, depth)?, depth);
        while let Some((_, name)) = signs.iter().find(|(sign, _)| self.eat(sign)) {
            depth += 1;
            tree = Tree {
                name: (*name).to_owned(),
                arguments: vec![tree, self.operation(level + 1, depth)?],
            };
        }
        Ok(tree)
    }

    fn operand(&mut self, depth: usize) -> Result<Tree, String> {
        if depth > MAX_DEPTH {
            return Err(format!("parts may be nested at most {MAX_DEPTH} deep"));
        }
        if self.eat("(") {
            let tree = self.operation(0, depth + 1)?;
            return self.close().map(|()| tree);
        }
        let mut tree = Tree {
            name: self.name()?,
            arguments: Vec::new(),
        };
        if self.eat("(") && !self.eat(")") {
            tree.arguments.push(self.operation(0, depth + 1)?);
            while self.eat(",") {
                tree.arguments.push(self.operation(0, depth + 1)?);
            }
            self.close()?;
        }
        Ok(tree)
    }

    fn close(&mut self) -> Result<(), String> {
        let closed = self.eat(")").then_some(());
        closed.ok_or_else(|| self.expected("a closing bracket"))
    }

    fn name(&mut self) -> Result<String, String> {
        if let Some(quote @ ('\'' | '"')) = self.0.chars().next() {
            return Err(format!("write names without {quote} around them"));
        }
        let sign = usize::from(self.0.starts_with('-'));
        let is_number = self.0[sign..].starts_with(|letter: char| letter.is_ascii_digit());
        let ends = |letter: char| !letter.is_alphanumeric() && (is_number || letter != '-');
        let length = self.0[sign..].find(ends).unwrap_or(self.0.len() - sign);
        if length == 0 || (sign == 1 && !is_number) {
            return Err(self.expected("a name or a number"));
        }
        let (name, rest) = self.0.split_at(sign + length);
        self.0 = rest.trim_start();
        Ok(name.to_owned())
    }
}
