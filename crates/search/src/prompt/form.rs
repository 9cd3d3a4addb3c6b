//! What the wording of a prompt says of whether memory can help with it at all.

use crate::words::{evened, words};

/// The person speaks of their own things.
const OWN: &str = "i,my,mine,we,our,ours,us,انا,نحن,عندي,عندنا,بدي,بدنا,فيني,لازم,خلينا,اريد,\
    ميخوام,خواهم,برام,كنم,كنيم,دارم,داريم,ich,mein,meine,meinen,wir,unser,unsere,mis,nuestro,\
    nuestra,quiero,puedo,je,mon,mes,nous,notre,я,мой,моя,мне,мы,наш,我";
/// As in "explain it like I'm five".
const NOT_OWN: &str = "like i,remind me what,i always forget";
/// The person asks what a textbook would answer.
const GENERAL: &str = "difference between,differences between,vs,versus,stand for,stands for,mean,\
    meaning of,pros and cons,in general,in theory,eli5,explain,example of,what is a,what is an,\
    whats a,whats an,what s a,what s an,الفرق بين,اشرح,اشرحلي,ما هو,ما هي,من هو,مين,شو يعني,فرق,\
    تفاوت,چيست,يعني چه,que es,diferencia entre,was ist ein,was ist eine,unterschied zwischen,\
    qu est ce,difference entre,что такое,什 么 是,区 别";
const GENERAL_OPENINGS: &str =
    "who,define,how do,how does,why do,why does,why is,why are,when did,when was,tell me about";
const QUESTION_OPENINGS: &str =
    "what,whats,how,why,who,when,where,which,is,are,does,do,ما,ماذا,كم,متي,ليش,چرا";
/// These ask for something to be done, though they end in a question mark.
const REQUEST_OPENINGS: &str = "can,could,would,will,should";
const POINTING: &str = "this,that,these,those,it,here";
/// A line with more than one of these in so many characters is code or a program's output.
const SIGNS: &str = "{}[]()<>=;|$\\\"_/:";
const CHARACTERS_PER_SIGN: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Form {
    pub is_about_their_own: bool,
    /// A question in which the person does not come up.
    pub is_impersonal_question: bool,
    /// One of those, worded as one asks about the world: "what is a…", "who…", "explain…".
    pub is_general_question: bool,
    /// It points at something in the conversation.
    pub points: bool,
}

impl Form {
    pub fn of(prose: &str) -> Self {
        let spaced = words(prose).into_iter().map(|word| word.text + " ");
        let line = String::from_iter([" ".into()].into_iter().chain(spaced));
        let has = |list: &str| list.split(',').any(|it| line.contains(&format!(" {it} ")));
        let opens = |list: &str| list.split(',').any(|it| line.starts_with(&format!(" {it} ")));
        let is_own = has(OWN) && !has(NOT_OWN);
        let is_general = !is_own && (has(GENERAL) || opens(GENERAL_OPENINGS));
        let asks = opens(QUESTION_OPENINGS) || evened::<String>(prose).trim().ends_with(['?', '؟']);
        Self {
            is_about_their_own: is_own,
            is_impersonal_question: is_general || asks && !is_own && !opens(REQUEST_OPENINGS),
            is_general_question: is_general,
            points: has(POINTING),
        }
    }
}

/// Whether a line, among others, looks pasted rather than typed.
pub(super) fn is_pasted(line: &str) -> bool {
    let signs = line.chars().filter(|c| SIGNS.contains(*c)).count();
    line.starts_with([' ', '\t']) || signs * CHARACTERS_PER_SIGN > line.chars().count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_general_unless_it_is_about_the_person_or_asks_for_work() {
        for (prompt, expected) in [
            ("What's a monad?", (true, true)),
            ("ما هي عاصمة المغرب؟", (true, true)),
            ("explain recursion like I'm five", (true, true)),
            ("Which port is billing on?", (true, false)),
            ("How do we deploy?", (false, false)),
            ("Can you bump the version?", (false, false)),
        ] {
            let form = Form::of(prompt);
            assert_eq!(
                (form.is_impersonal_question, form.is_general_question),
                expected,
                "{prompt}"
            );
        }
    }
}
