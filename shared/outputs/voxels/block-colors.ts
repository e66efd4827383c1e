// The blocks of MineBench's two palettes, each as one colour that is near its texture's average.

const DYES = `white e9ecec light_gray 8e8e86 gray 3e4447 black 141519 brown 724728 red a12722
  orange f07613 yellow f8c627 lime 70b919 green 546d1b cyan 158991 light_blue 3aafd9 blue 35399d
  purple 792aac magenta bd44b3 pink ed8dac`;

const BLOCKS = `stone 7e7e7e cobblestone 808080 smooth_stone 9f9f9f stone_bricks 7a7a7a
  mossy_stone_bricks 737969 cracked_stone_bricks 767676 granite 956756 diorite bdbcbd
  andesite 888889 deepslate 505053 bricks 976253 nether_bricks 2c161a quartz_block ece6df
  sandstone d8cb9b red_sandstone ba631d terracotta 985e44 prismarine 639c97 grass_block 6aa040
  dirt 866043 sand dbcfa3 gravel 847f7f clay a1a6b3 moss_block 596e2d soul_sand 513e33
  netherrack 622626 oak_planks a2834f spruce_planks 735531 birch_planks c0af79
  dark_oak_planks 432b14 oak_log 6d5533 spruce_log 3b2611 birch_log d9d7d2 oak_leaves 48801f
  flowering_azalea_leaves 64703d water 3f76e4 lava d45a12 snow f9fefe ice 92b8fe packed_ice 8eb4fa
  glass c4e3ea tinted_glass 2c272e glowstone e8b866 sea_lantern acc8be iron_block dcdcdc
  gold_block f6d03e copper_block c06c50 oxidized_copper 52a385 redstone_block b01905
  emerald_block 2acb58 diamond_block 62ede4 lapis_block 1f438c amethyst_block 8662bf
  obsidian 0f0b19 crying_obsidian 210a3c ancient_debris 604038`;

/** The slips of models that MineBench forgives. */
const ALIASES = `oak_plank oak_planks wood_planks oak_planks planks oak_planks oak_wood oak_log
  wood_log oak_log log oak_log grass grass_block glowstone_block glowstone iron iron_block
  gold gold_block stonebrick stone_bricks stone_brick stone_bricks snow_block snow ice_block ice`;

const pairsIn = (text: string) =>
  new Map([...text.matchAll(/(\S+)\s+(\S+)/g)].map(([, name = '', value = '']) => [name, value]));

const [dyes, blocks, aliases] = [pairsIn(DYES), pairsIn(BLOCKS), pairsIn(ALIASES)];

/** Undefined for a block that MineBench does not know either. */
export function colorOfBlock(type: string): number | undefined {
  const name = type.trim().toLowerCase().replace('minecraft:', '').replaceAll('-', '_');
  const dye = /^(.+)_(wool|concrete)$/.exec(name)?.[1];
  const hex = dye ? dyes.get(dye) : blocks.get(aliases.get(name) ?? name);
  return hex === undefined ? undefined : parseInt(hex, 16);
}
