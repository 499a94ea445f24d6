import type { Messages } from "../../games/view/language.ts";

/** Why a file cannot be opened. */
export const FILE_MESSAGES = {
  empty: {
    en: "{file} is empty. Take a file that a judger saved, or one downloaded from Saiblo.",
    zh: "{file} 是空文件。请选择评测器保存的或从 Saiblo 下载的文件。",
  },
  noReplay: {
    en: "{file} is not a replay. Take a file that a judger saved, or one downloaded from Saiblo.",
    zh: "{file} 不是回放文件。请选择评测器保存的或从 Saiblo 下载的文件。",
  },
  cannotShow: { en: "{file} cannot be shown: {why}.", zh: "{file} 无法显示：{why}。" },
  tooLarge: {
    en: "{file} is over {limit} MB, too large to be shown.",
    zh: "{file} 超过 {limit} MB，无法显示。",
  },
  folder: {
    en: "{file} cannot be read. Take a file, not a folder.",
    zh: "无法读取 {file}。请选择文件，而不是文件夹。",
  },
  missingPart: {
    en: "This game is not in the page, nor in a {ending} folder beside it.",
    zh: "本页中没有这场对局，旁边的 {ending} 文件夹中也没有。",
  },
  damagedCopy: { en: "The page's copy of this game is damaged.", zh: "本页中的这场对局已损坏。" },
} as const satisfies Messages;
