use super::*;
use crate::{
    Action, Actor, Content, MemoryType, ProjectId, Scope, Standing, Verification, VerifiedBy,
};

const TEA: MemoryId = MemoryId::from_bytes([7; 16]);

/// Seeded chance.
pub(crate) struct Dice(pub u64);

impl Dice {
    pub fn record_id(&mut self) -> RecordId {
        let hash = blake3::hash(&self.0.to_le_bytes());
        self.0 = u64::from_le_bytes(std::array::from_fn(|at| hash.as_bytes()[at]));
        RecordId::from_random(std::array::from_fn(|at| hash.as_bytes()[16 + at]))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.record_id();
        (self.0 % limit as u64) as usize
    }
}

pub(crate) fn cases(usual: u64) -> u64 {
    std::env::var("PROPTEST_CASES").ok().and_then(|it| it.parse().ok()).unwrap_or(usual)
}

pub(crate) fn verified(fact: &str) -> Revision {
    let content = Content::new(fact, Scope::GlobalUser, MemoryType::Preference);
    let first = Revision::first(RecordId::from_bytes([1; 16]), content, Actor::Owner, "home", 0);
    let verification = Verification { at: 0, verifier: Actor::Owner, method: VerifiedBy::Owner };
    let (standing, action) = (Standing::Verified, Action::Added);
    Revision { standing, action, verification: Some(verification), ..first }
}

/// One laptop's stored copy.
#[derive(Clone)]
struct Copy(Vec<u8>);

impl Copy {
    fn new() -> Self {
        Self::of(MemoryDocument::create(TEA, verified("I drink tea.")).unwrap())
    }

    fn of(mut memory: MemoryDocument) -> Self {
        Self(memory.document().save().unwrap())
    }

    fn open(&self) -> MemoryDocument {
        MemoryDocument::load(TEA, &self.0).unwrap()
    }

    fn write(&mut self, revisions: &[Revision]) {
        let mut memory = self.open();
        revisions.iter().for_each(|revision| memory.append(revision.clone()).unwrap());
        *self = Self::of(memory);
    }

    fn next(&self, dice: &mut Dice, action: Action, standing: Standing) -> Revision {
        let heads = self.open().heads();
        let (id, number) = (dice.record_id(), heads.next_number());
        Revision { id, number, action, standing, acted_at: number.into(), ..heads.merged() }
    }

    fn decide(&mut self, dice: &mut Dice, action: Action, standing: Standing) {
        self.write(&[self.next(dice, action, standing)]);
    }

    fn confirm(&mut self, dice: &mut Dice, times: u32) {
        let first = self.next(dice, Action::Confirmed, Standing::Verified);
        let nth = |n| Revision { id: dice.record_id(), number: first.number + n, ..first.clone() };
        self.write(&Vec::from_iter((0..times).map(nth)));
    }

    fn roll_over(&mut self) {
        let mut memory = self.open();
        memory.roll_over().unwrap();
        *self = Self::of(memory);
    }

    fn merge(&mut self, other: &Self) {
        let [ours, theirs] = [&self.0, &other.0].map(|bytes| Document::load(bytes).unwrap());
        self.0 = MemoryDocument::merge_copies(TEA, ours, theirs).unwrap().save().unwrap();
    }

    /// Each takes what the other had before.
    fn meet(&mut self, other: &mut Self) {
        let before = self.clone();
        self.merge(other);
        other.merge(&before);
        assert_eq!(self.open().document().digest(), other.open().document().digest());
    }

    fn standings(&self) -> Vec<Standing> {
        self.open().heads().iter().map(|head| head.standing).collect()
    }
}

#[test]
fn confirmations_do_not_make_a_document_grow() {
    let (mut dice, mut copy) = (Dice(1), Copy::new());
    let sizes = [(); 8].map(|()| {
        copy.confirm(&mut dice, 150);
        copy.roll_over();
        crate::chunk::unpacked_size(&copy.0).unwrap()
    });
    assert!(sizes[7] < sizes[0] + sizes[0] / 20, "{sizes:?}");
    assert_eq!(copy.open().heads().principal().number, 1201);
    assert_eq!(copy.open().revisions().last().unwrap().action, Action::Added);
}

#[test]
fn a_decision_on_the_old_document_outlasts_any_number_of_rollovers() {
    let (mut dice, mut home) = (Dice(2), Copy::new());
    let mut work = home.clone();
    work.decide(&mut dice, Action::Retired, Standing::Retired);
    home.confirm(&mut dice, 400);
    home.meet(&mut work);
    assert_eq!(home.standings(), [Standing::Retired, Standing::Verified]);
}

#[test]
fn an_old_copy_brings_back_nothing_that_was_overruled() {
    let (mut dice, mut home) = (Dice(3), Copy::new());
    let mut backups = vec![home.clone()];
    for _ in 0..3 {
        home.decide(&mut dice, Action::Retired, Standing::Retired);
        backups.push(home.clone());
        home.decide(&mut dice, Action::Restored, Standing::Verified);
        home.confirm(&mut dice, 100);
        backups.push(home.clone());
    }
    let present = home.open().document().digest();
    for mut backup in backups {
        backup.meet(&mut home);
        assert_eq!(home.open().document().digest(), present);
    }
}

#[test]
fn earlier_words_areas_privacy_and_a_later_versions_keys_are_kept() {
    let (mut dice, mut home) = (Dice(4), Copy::new());
    for n in 0..200 {
        let mut moved = home.next(&mut dice, Action::Edited, Standing::Verified);
        moved.proposed_in = vec![ProjectId::new(format!("project {n}"))];
        moved.content.fact = format!("I drink tea {}.", n / 50);
        home.write(&[moved]);
    }
    let mut work = home.open();
    work.mark_private().unwrap();
    work.document().put("later", "kept".into()).unwrap();
    let (areas, mut work) = (work.areas(), Copy::of(work));
    home.confirm(&mut dice, 150);
    home.meet(&mut work);

    let mut memory = home.open();
    assert_eq!((memory.areas(), memory.heads().is_private()), (areas, true));
    assert_eq!(memory.areas().len(), 201);
    assert_eq!(BTreeSet::from_iter(memory.revisions().iter().map(|it| &it.content.fact)).len(), 5);
    assert!(memory.document().entries().unwrap().contains(&("later".into(), vec!["kept".into()])));
}

#[test]
fn a_rolled_over_copy_may_not_rewrite_a_revision() {
    let mut forged = Copy::of(MemoryDocument::create(TEA, verified("I drink gin.")).unwrap());
    forged.roll_over();
    let [ours, theirs] = [Copy::new(), forged].map(|copy| Document::load(&copy.0).unwrap());
    let refusal = MemoryDocument::merge_copies(TEA, ours, theirs).err();
    assert_eq!(refusal, Some(DocumentError::malformed("it rewrites history")));
}

/// Three laptops and their old copies, beside a record of what each has seen and overruled.
#[test]
fn laptops_that_roll_over_apart_have_the_heads_of_ones_that_never_do() {
    #[derive(Clone, Default)]
    struct Known {
        seen: BTreeSet<RecordId>,
        overruled: BTreeSet<RecordId>,
    }
    let steps = [
        (Action::Retired, Standing::Retired),
        (Action::Restored, Standing::Verified),
        (Action::MarkedStale, Standing::MarkedStale),
    ];
    for seed in 0..cases(6) {
        let (mut dice, first) = (Dice(seed), Copy::new());
        let seen = BTreeSet::from([first.open().heads().principal().id]);
        let mut copies = vec![(first, Known { seen, ..Known::default() }); 3];
        for _ in 0..40 {
            let (other, other_knows) = copies[dice.below(copies.len())].clone();
            let (copy, known) = &mut copies[dice.below(3)];
            match dice.below(5) {
                0 => copy.roll_over(),
                1 | 2 => {
                    copy.merge(&other);
                    known.seen.extend(&other_knows.seen);
                    known.overruled.extend(&other_knows.overruled);
                }
                _ => {
                    let (action, standing) = steps[dice.below(3)];
                    let first = copy.next(&mut dice, action, standing);
                    let times = [1, 1, 45][dice.below(3)];
                    let nth = |n| Revision {
                        id: dice.record_id(),
                        number: first.number + n,
                        ..first.clone()
                    };
                    let run = Vec::from_iter((0..times).map(nth));
                    copy.write(&run);
                    for revision in run {
                        known.overruled.clone_from(&known.seen);
                        known.seen.insert(revision.id);
                    }
                }
            }
            let heads = BTreeSet::from_iter(copy.open().heads().iter().map(|head| head.id));
            assert_eq!(heads, &known.seen - &known.overruled, "seed {seed}");
            copies.push((other, other_knows));
        }
        let [a, b, c] = &mut [0, 1, 2].map(|at| copies[at].0.clone());
        a.meet(b);
        b.meet(c);
        a.meet(c);
        assert_eq!(a.open().document().digest(), b.open().document().digest(), "seed {seed}");
    }
}
