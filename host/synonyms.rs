//! The other words that people use for commands, levels and variants. Chinese ones come in both
//! the simplified and the traditional script.

use crate::input::tidy;

/// Names of ours, each with its other names.
type Table = &'static [(&'static str, &'static str)];

const COMMANDS: Table = &[
    ("new", "新 新建 新局 新游戏 新遊戲 开始 開始"),
    ("load", "载入 載入 加载 加載"),
    ("play", "玩 全屏 全螢幕"),
    ("show", "显示 顯示"),
    ("check", "检查 檢查"),
    ("hint", "提示"),
    ("solve", "求解 解答 答案"),
    ("undo", "撤销 撤銷 悔棋 復原"),
    ("redo", "重做"),
    ("restart", "重来 重來 重新开始 重新開始"),
    ("save", "保存 儲存 存档 存檔"),
    ("restore", "读档 讀檔"),
    ("resume", "继续 繼續"),
    ("games", "游戏 遊戲"),
    ("stats", "statistics 统计 統計"),
    ("help", "帮助 幫助 說明 说明"),
    ("quit", "exit 退出 离开 離開"),
    ("fill", "涂 塗 填色"),
    ("cross", "叉 打叉"),
    ("erase", "擦除 清除"),
    ("set", "填 填入"),
    ("note", "笔记 筆記"),
    ("open", "打开 打開 挖"),
    ("flag", "插旗 标记 標記"),
    ("place", "下 落子"),
    ("move", "移动 移動"),
];

/// A word under several levels means the first that the game has.
const LEVELS: Table = &[
    ("gentle", "kids children 儿童 兒童 入门 入門"),
    ("beginner", "初级 初級 新手 入门 入門"),
    ("intermediate", "中级 中級"),
    ("expert", "专家 專家 高级 高級"),
    ("easy", "beginner 简单 簡單 容易 初级 初級 新手 入门 入門"),
    ("medium", "intermediate normal 中等 普通 中级 中級"),
    ("hard", "difficult 困难 困難 难 難 高级 高級"),
];

/// Spaces, hyphens and letter case do not matter in these.
const VARIANTS: Table = &[
    ("nonogram", "數織 数图 數圖"),
    ("slide", "滑块 滑塊 数字华容道 數字華容道"),
    ("mines", "踩地雷"),
    ("connect-four", "connect4 four-in-a-row 4-in-a-row 四子棋"),
    ("connect6", "connect-six 六子棋"),
    ("tic-tac-toe", "noughts-and-crosses 井字棋"),
    ("renju", "连珠 連珠"),
    ("klotski", "华容道 華容道"),
    ("killer", "杀手 殺手 杀手数独 殺手數獨"),
    ("diagonal", "x-sudoku sudoku-x 对角线数独 對角線數獨"),
    ("thermo", "thermometer"),
    ("kenken", "calcudoku mathdoku"),
];

fn meanings(table: Table, word: &str) -> impl Iterator<Item = &'static str> + use<> {
    let word = tidy(word).to_lowercase();
    let means = move |row: &&(&str, &str)| row.0 == word || row.1.split(' ').any(|it| it == word);
    table.iter().filter(means).map(|&(name, _)| name)
}

/// The command that `word` is another name for.
pub fn command(word: &str) -> Option<&'static str> {
    meanings(COMMANDS, word).next()
}

/// The levels that `word` may mean, the likeliest first.
pub fn levels(word: &str) -> impl Iterator<Item = &'static str> + use<> {
    meanings(LEVELS, word)
}

/// Our name for the level that `word` means in a game that offers `names`.
pub fn level_among(word: &str, names: &[&str]) -> String {
    let offered = levels(word).find(|name| names.contains(name));
    match tidy(word).to_lowercase() {
        word if word.is_ascii() && offered.is_none() => word,
        word => offered.or_else(|| levels(&word).last()).map_or(word, str::to_owned),
    }
}

/// Whether `typed` means the game or the variant that we call `name`.
pub fn is_same(name: &str, typed: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| !" -_".contains(*c)).map(|c| c.to_ascii_lowercase())
    }
    let others = VARIANTS.iter().filter(|row| row.0 == name).flat_map(|row| row.1.split(' '));
    others.chain([name]).any(|name| letters(name).eq(letters(typed)))
}
