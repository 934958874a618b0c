//! Shader feature flags. The WGSL sees the same names.

/// A set of shader features: the value of specialization constant 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features(u32);

/// One flag, or a small count, within [`Features`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature(u32);

impl Features {
    /// Sets a flag, or a count that is within the feature's stated limit.
    pub fn with(self, feature: Feature, value: impl Into<u32>) -> Self {
        Self(self.0 | (value.into() << feature.0.trailing_zeros()) & feature.0)
    }

    /// Whether a flag is on, or a count above 0.
    pub fn has(self, feature: Feature) -> bool {
        self.0 & feature.0 != 0
    }

    /// The value to give Vulkan.
    pub fn bits(self) -> u32 {
        self.0
    }
}

impl std::ops::BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident = $mask:expr;)*) => {
        impl Feature {
            $($(#[$doc])* pub const $name: Self = Self($mask);)*
        }

        #[allow(dead_code, reason = "the build script reads it")]
        pub(crate) const NAMES: &[(&str, u32)] = &[$((stringify!($name), $mask)),*];
    };
}

features! {
    /// The pass is multiview, with two eyes.
    STEREO = 1;
    /// The target encodes sRGB itself.
    SRGB_TARGET = 1 << 1;
    /// The material has a base colour texture, or the sky has clouds.
    BASE_MAP = 1 << 2;
    /// The material has a metallic-roughness texture.
    METAL_MAP = 1 << 3;
    /// The material has a normal texture.
    NORMAL_MAP = 1 << 4;
    /// The material has an occlusion texture.
    OCCLUSION_MAP = 1 << 5;
    /// The material has an emissive texture.
    EMISSIVE_MAP = 1 << 6;
    /// The material has a procedural pattern.
    PATTERN = 1 << 7;
    /// The material is smooth or metallic enough to show highlights.
    SPECULAR = 1 << 8;
    /// The material ignores light.
    UNLIT = 1 << 9;
    /// The material is alpha-tested.
    MASKED = 1 << 10;
    /// The material is alpha-blended.
    BLENDED = 1 << 11;
    /// Back faces are drawn, and lit from their own side.
    DOUBLE_SIDED = 1 << 12;
    /// The instances may be faded by dithering.
    DITHERED = 1 << 13;
    /// The instances may be in the first-person pass.
    WEAPON = 1 << 14;
    /// Screen-space ambient occlusion is applied.
    SSAO = 1 << 15;
    /// The sky has stars.
    STARS = 1 << 16;
    /// A mesh is lit through the scene's light grid. No shader reads both this and `STARS`.
    LIGHT_GRID = 1 << 16;
    /// Bloom is added.
    BLOOM = 1 << 17;
    /// FXAA-style anti-aliasing is applied, in place of MSAA.
    FXAA = 1 << 18;
    /// The tier's number of sun cascades, up to 4.
    CASCADES = 7 << 19;
    /// The tier's limit on point and spot lights, up to 16. The view's uniform has their number.
    MAX_LIGHTS = 31 << 22;
    /// The tier's limit on lights with shadow maps, up to 4.
    MAX_SPOT_SHADOWS = 7 << 27;
    /// The filter quality of shadows (PCF), SSAO and blurs, from 0 to 3.
    FILTER = 3 << 30;
}
