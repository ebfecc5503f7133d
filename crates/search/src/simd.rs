//! Selects the SIMD instruction set at run time, so that a build without target features is fast.

/// Evaluates `$expression` with `$simd` bound to a token, in code compiled for that token's
/// instructions.
///
/// x86-64 gets two versions, not the four of `fearless_simd::dispatch!`: the others double the
/// build time for little gain.
macro_rules! vectorized {
    ($simd:ident => $expression:expr) => {{
        use fearless_simd::{Level, Simd};
        #[cfg(target_arch = "x86_64")]
        let result = {
            let level = Level::new();
            match (level.as_avx2(), level.as_sse2()) {
                (Some($simd), _) => $simd.vectorize(#[inline(always)] || $expression),
                (_, Some($simd)) => $simd.vectorize(#[inline(always)] || $expression),
                _ => unreachable!("every x86-64 processor has SSE2"),
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(Level::new(), $simd => {
            $simd.vectorize(#[inline(always)] || $expression)
        });
        result
    }};
}
pub(crate) use vectorized;

/// Repeats `$body` for each value as a constant, so that table look-ups fold away.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),+] $body:block) => {
        $({
            const $name: usize = $value;
            $body
        })+
    };
}
pub(crate) use unrolled;
