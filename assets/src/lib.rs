//! Sightline's levels, models and sounds, as embedded data.

/// The level file of `adventure`: a ruined keep on an island, in the last hour of the day.
pub const KEEP: &str = include_str!("../levels/keep.toml");

/// The circuit of `racing`: its road, tunnel, jump and cameras, in a desert canyon.
pub const CANYON: &str = include_str!("../levels/canyon.toml");
/// The level file of `fps`: a walled court of red stone in a desert, at dusk.
pub const SUN_COURT: &str = include_str!("../levels/sun_court.toml");
/// The level file of `fighting`: the lake round a shrine, at sunset.
pub const SHRINE: &str = include_str!("../levels/shrine.toml");
/// The course of `platformer`: twelve rooms along a coast, from a landing to a lighthouse.
pub const LANTERN_COAST: &str = include_str!("../courses/lantern-coast.toml");
/// The level file of `moba`: three lanes and a river between two bases, at dusk.
pub const VALE: &str = include_str!("../levels/vale.toml");

/// The level file of `vr`: white towers over an orchard in blossom, at dawn.
pub const TOWERS: &str = include_str!("../levels/towers.toml");

/// The level file of `launch`: a pad on an island, in the morning.
pub const CAPE: &str = include_str!("../levels/cape.toml");
/// The level file of `sandbox`: a camera gym, with a station for each kind of obstacle.
pub const GYM: &str = include_str!("../levels/gym.toml");
/// The plan of `horror`'s mansion: its rooms, doors, keys and furniture, and its camera zones.
pub const MANSION: &str = include_str!("../houses/mansion.toml");
/// The map of `rts`: an island of heath, crags and lakes, under the first snow.
pub const ISLAND: &str = include_str!("../maps/island.toml");

/// Characters and props: named parts, each a list of flat-shaded solids.
pub mod models {
    /// The models of `moba`. A character is a shared body file, followed by its own head and arms.
    pub mod vale {
        macro_rules! figure {
            ($($file:literal),*) => {
                concat!($(include_str!(concat!("../models/vale/", $file, ".toml"))),*)
            };
        }

        /// A hero in a wide hat.
        pub const SORCERER: &str = figure!("champion", "sorcerer");
        /// A hero in a winged helm.
        pub const PALADIN: &str = figure!("champion", "paladin");
        /// A hero with antlers.
        pub const DRUID: &str = figure!("champion", "druid");
        /// A minion with a sword and a shield.
        pub const FOOTMAN: &str = figure!("minion", "footman");
        /// A minion with a wand.
        pub const CASTER: &str = figure!("minion", "caster");
        /// A minion of stone.
        pub const BRUTE: &str = figure!("minion", "brute");
        /// A tower, a core, their crystal, shield and rubble, a fountain and a shrine.
        pub const MONUMENTS: &str = include_str!("../models/vale/monuments.toml");
    }

    /// A young ranger with a cape, a sword and a bow.
    pub const HERO: &str = include_str!("../models/hero.toml");
    /// An old man in a robe, with a lantern on a staff.
    pub const WARDEN: &str = include_str!("../models/warden.toml");
    /// A horned suit of armour with a mace and a shield.
    pub const SENTINEL: &str = include_str!("../models/sentinel.toml");
    /// A soldier in a helmet and a scarf, with a rifle.
    pub const SOLDIER: &str = include_str!("../models/soldier.toml");
    /// A one-eyed walking machine with a gun.
    pub const TROOPER: &str = include_str!("../models/trooper.toml");
    /// Two weapons and the arms that hold them, for the first-person view.
    pub const ARSENAL: &str = include_str!("../models/arsenal.toml");
    /// A drone, a power cell, a portal, and a crystal with the stones that circle it.
    pub const COURT: &str = include_str!("../models/court.toml");
    /// A martial artist with a headband and padded gloves.
    pub const BRAWLER: &str = include_str!("../models/brawler.toml");
    /// A fighter in a horned mask and a mane.
    pub const MASQUE: &str = include_str!("../models/masque.toml");
    /// A spectator, in a straw hat.
    pub const ONLOOKER: &str = include_str!("../models/onlooker.toml");
    /// A ring's wall, a gate, a pagoda, a hall, a gallery and lanterns.
    pub const SHRINE: &str = include_str!("../models/shrine.toml");
    /// A fox in a coat and scarf, with a lantern.
    pub const FOX: &str = include_str!("../models/fox.toml");
    /// Crabs, jellyfish, rafts, gates, pagodas and a lighthouse.
    pub const COAST: &str = include_str!("../models/coast.toml");
    /// A traveller in a raincoat, with an electric torch.
    pub const GUEST: &str = include_str!("../models/guest.toml");
    /// A dead bride, too tall, in a torn gown and veil.
    pub const BRIDE: &str = include_str!("../models/bride.toml");
    /// A mansion's furniture, wall decorations and garden.
    pub const FURNITURE: &str = include_str!("../models/furniture.toml");
    /// A sliding door, and the key to it.
    pub const LOCKS: &str = include_str!("../models/locks.toml");
    /// A giant of mossy stone.
    pub const COLOSSUS: &str = include_str!("../models/colossus.toml");
    /// A relic and its seal, a flame, a barrel, an arrow, a portcullis, a pennant and a boat.
    pub const PROPS: &str = include_str!("../models/props.toml");
    /// A rocket in its two stages, its gantry, and a station with a ring and a tank.
    pub const ROCKET: &str = include_str!("../models/rocket.toml");
    /// An open-wheeled racing car, and its driver.
    pub const ROADSTER: &str = include_str!("../models/roadster.toml");
    /// Desert plants, signs, a gantry, a grandstand and its crowd.
    pub const TRACKSIDE: &str = include_str!("../models/trackside.toml");
    /// A knight in plate, with a plume and a blade of frost.
    pub const PALADIN: &str = include_str!("../models/paladin.toml");
    /// A small winged devil.
    pub const IMP: &str = include_str!("../models/imp.toml");
    /// Bones with an axe and a buckler.
    pub const SKELETON: &str = include_str!("../models/skeleton.toml");
    /// A hooded robe with a burning staff.
    pub const CULTIST: &str = include_str!("../models/cultist.toml");
    /// An ogre with a hammer, and a seal on its chest.
    pub const BRUTE: &str = include_str!("../models/brute.toml");
    /// A crowned giant of slag and fire.
    pub const CINDER_KING: &str = include_str!("../models/cinder_king.toml");
    /// A dungeon's windows, banners, spires, landmarks and litter.
    pub const CRYPT: &str = include_str!("../models/crypt.toml");
    /// A dungeon's urns, chests, loot and gate, and the props of spells.
    pub const SPOILS: &str = include_str!("../models/spoils.toml");
    /// Striders, tanks, mortars, towers, a base and a well.
    pub const MACHINES: &str = include_str!("../models/machines.toml");
    /// Lanterns, orbs, a lift, boards, and the gloves and figure of a player in a headset.
    pub const RANGE: &str = include_str!("../models/range.toml");
}

/// Camera clips and scene clips.
pub mod clips {
    /// The flight over the moat that `adventure` opens with.
    pub const OPENING: &str = include_str!("../clips/opening.json");
    /// The authored shots of `launch`, and the moves of its gantry.
    pub const LAUNCH: &str = include_str!("../clips/launch.json");
}

/// Music and sound recipes. Each is one game's file, followed by the file that all of them share.
pub mod sounds {
    macro_rules! sounds {
        ($($constant:ident = $file:literal,)*) => {$(
            #[doc = concat!("The sounds of `", $file, "`.")]
            pub const $constant: &str = concat!(
                include_str!(concat!("../sounds/", $file, ".toml")),
                include_str!("../sounds/shared.toml"),
            );
        )*};
    }

    sounds! {
        HUB = "hub",
        ADVENTURE = "adventure",
        FPS = "fps",
        RACING = "racing",
        RTS = "rts",
        FIGHTING = "fighting",
        PLATFORMER = "platformer",
        VR = "vr",
        MOBA = "moba",
        ARPG = "arpg",
        HORROR = "horror",
        LAUNCH = "launch",
        SANDBOX = "sandbox",
    }
}

/// The captions that name each game's camera techniques.
pub mod captions {
    macro_rules! captions {
        ($($constant:ident = $file:literal,)*) => {$(
            #[doc = concat!("The captions of `", $file, "`.")]
            pub const $constant: &str = include_str!(concat!("../captions/", $file, ".toml"));
        )*};
    }

    captions! {
        ADVENTURE = "adventure",
        FPS = "fps",
        RACING = "racing",
        RTS = "rts",
        FIGHTING = "fighting",
        PLATFORMER = "platformer",
        VR = "vr",
        MOBA = "moba",
        ARPG = "arpg",
        HORROR = "horror",
        LAUNCH = "launch",
        SANDBOX = "sandbox",
    }
}
