//! A `macro_rules!` fragment means inside the module what it means outside.

use std::fmt::Debug;

use lane_types::Posture;

macro_rules! declare {
    ($sum:expr, $negative:literal, $object:ty, $path:path, $vis:vis) => {
        #[lane_types::lane_matrix]
        mod turn {
            use super::Debug;

            $vis const DOUBLE: usize = $sum * 2;
            $vis const SQUARE: i32 = $negative.abs();
            $vis const AS_BYTE: u8 = $sum as u8;
            $vis const IS_TWO: bool = 2 == $sum;
            $vis type Borrowed<'a> = &'a $object;
            $vis type Pair = Count<$negative>;
            $vis struct Count<const N: i32>;

            impl<const N: i32> $path for Count<N> {
                fn default() -> Self { Self }
            }

            $vis fn in_a_body() -> usize { $sum * 2 }

            #[capabilities]
            $vis struct Capabilities<'a> {
                $vis key: Option<[u8; $sum * 2]>,
                $vis shown: Option<&'a $object>,
                $vis count: Option<Count<$negative>>,
                $vis whole: usize,
                $vis part: usize,
            }

            #[lanes]
            $vis enum Lane {
                #[resume(Own)]
                #[bound(key, shown, count)]
                #[fixed(whole = $sum, part = 10 - $sum, reason = "it is")]
                Main = $sum * 2,
            }
        }
    };
}

declare!(1 + 1, -3_i32, dyn Debug + Send, std::default::Default, pub(super));

macro_rules! declare_with_a_lifetime {
    ($lifetime:lifetime, $forever:lifetime, $negative:literal, $either:pat, $test:expr, $item:item) => {
        #[lane_types::lane_matrix]
        mod borrowing {
            const NAME: &$forever str = "a name";

            #[capabilities]
            pub(super) struct Capabilities<$lifetime> {
                pub(super) name: Option<&$lifetime str>,
                pub(super) checks: [bool; 4],
            }

            #[lanes]
            pub(super) enum Lane {
                #[resume(Own)]
                #[fixed(name = NAME, reason = "it is")]
                #[fixed(
                    checks = [
                        matches!(NAME.len(), 6),
                        if let $negative..=0 = -1 { true } else { unreachable!() },
                        if let found @ $either = 2 { found == 2 } else { false },
                        { $item (if let true = $test { yes() } else { false }) },
                    ],
                    reason = "they are"
                )]
                Main,
            }
        }
    };
}

declare_with_a_lifetime!('a, 'static, -3, 1 | 2, NAME.is_empty() || NAME.is_ascii(), fn yes() -> bool { true });

#[test]
fn in_lifetimes_patterns_and_blocks() {
    let main = borrowing::lanes::Main::builder().resume_own().build();
    assert_eq!((main.name, main.checks), (Some("a name"), [true; 4]));
}

#[test]
fn in_the_items_that_pass_through() {
    let borrowed: turn::Borrowed<'_> = &turn::IS_TWO;
    assert_eq!(format!("{borrowed:?}"), "true");
    assert_eq!(
        (turn::DOUBLE, turn::SQUARE, turn::AS_BYTE, turn::in_a_body()),
        (4, 3, 2, 4)
    );
}

#[test]
fn in_types_discriminants_and_fixed_values() {
    let builder = turn::lanes::Main::builder().key([0; 4]).shown(&1);
    let main = builder.count(turn::Pair::default()).resume_own().build();
    assert_eq!((main.whole, main.part, turn::Lane::Main as u8), (2, 8, 4));
    let fixed = Posture::Fixed {
        value: "10 - (1 + 1)",
        reason: "it is",
    };
    assert_eq!(turn::MATRIX.posture("main", "part"), Some(&fixed));
}
