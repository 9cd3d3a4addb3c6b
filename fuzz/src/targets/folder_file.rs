//! A file in the sync folder, under the right name. The first line says how deep the input lies:
//! it is the `file`, the `envelope` inside the encryption, or the `pack` that a member has signed.

use std::fs;

use vouchsafe_sync::{Folder, SharedVault, WireDocument};

use crate::scene::{MEMORIES, PAIRED_LAPTOP, THIS_LAPTOP, open};
use crate::{Scene, Target, document_from, headed};

pub const TARGET: Target = Target { name: "folder_file", check, made_seeds };

fn check(input: &[u8]) -> bool {
    let Some((layer, bytes)) = headed(input) else { return false };
    let file = match layer {
        "file" => bytes.to_vec(),
        "envelope" => encrypted(bytes),
        "pack" => encrypted(&signed(bytes)),
        _ => return false,
    };
    Scene::play(|scene| {
        let (path, before) = (scene.path("folder"), scene.inventory());
        let name = format!("{}.vouchsafe", &blake3::hash(&file).to_hex()[..32]);
        fs::create_dir(&path).unwrap();
        fs::write(path.join(&name), &file).unwrap();

        let vault = SharedVault::new(open(scene.vault.home()).unwrap());
        let mut folder = Folder::open(&vault, &THIS_LAPTOP, path.clone()).unwrap();
        folder.read(None).unwrap();
        let problems = folder.problems();
        assert!(problems.iter().all(|problem| problem.to_string().starts_with(&name)));
        if scene.inventory() != before {
            // Only the seeds are signed, and they bring nothing new.
            assert_eq!(layer, "pack", "a file that no member signed was taken");
            folder.write().unwrap();
        }
        fs::remove_dir_all(path).unwrap();
        problems.is_empty()
    })
}

/// As `docs/protocol.md` has it, rather than with the code under test.
fn signed(pack: &[u8]) -> Vec<u8> {
    let text = [b"vouchsafe folder 1\n", &blake3::hash(pack).as_bytes()[..]].concat();
    let signature = PAIRED_LAPTOP.key.sign(&text).to_bytes();
    postcard::to_stdvec(&(2_u8, PAIRED_LAPTOP.id().0, &signature[..], pack)).unwrap()
}

fn encrypted(envelope: &[u8]) -> Vec<u8> {
    age::encrypt(&THIS_LAPTOP.reader.to_public(), envelope).unwrap()
}

fn made_seeds() -> Vec<Vec<u8>> {
    let pack = |documents: Vec<WireDocument>| {
        let header = (vec![THIS_LAPTOP.id().0], [0_u8; 32], None::<[u8; 32]>);
        postcard::to_stdvec(&(header, vec!["{}"], documents, [0_u8; 3])).unwrap()
    };
    let news = document_from(b"settings 0\npreference/paused=true", &[]).unwrap();
    let envelope = signed(&pack(vec![MEMORIES[0].clone().into()]));
    vec![
        [&b"file\n"[..], &encrypted(&envelope)].concat(),
        [&b"envelope\n"[..], &envelope].concat(),
        [&b"pack\n"[..], &pack(vec![news.into()])].concat(),
    ]
}
