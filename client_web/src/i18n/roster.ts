import { phrases } from "./phrases";
import { counted } from "./units";

/** Phrases for importing a list of entrants. */
export const text = phrases({
  title: ["Add entrants", "添加选手", "新增選手"],
  paste: ["Paste or type the names", "粘贴或输入名单", "貼上或輸入名單"],
  example: [
    "1. Ada\n2. Grace\n3. Alan",
    "1. 张伟\n2. 王芳\n3. 李娜",
    "1. 陳怡君\n2. 林志豪\n3. 黃雅婷",
  ],
  takes: [
    "A list from a chat or a spreadsheet will do as it is. A file may be text, CSV or .xlsx, up to 1 MB.",
    "群接龙或表格里的名单可以直接粘贴。文件可以是文本、CSV 或 .xlsx，不超过 1 MB。",
    "群組接龍或試算表裡的名單可以直接貼上。檔案可以是文字檔、CSV 或 .xlsx，不超過 1 MB。",
  ],
  chooseFile: ["Choose a file", "选择文件", "選擇檔案"],
  preview: ["Preview", "预览", "預覽"],
  reading: ["Reading…", "正在读取…", "正在讀取…"],
  back: ["Back", "返回", "返回"],
  column: ["Column with the names", "姓名所在的列", "姓名所在的欄"],
  columnNumber: (n: number) => [`Column ${n}`, `第 ${n} 列`, `第 ${n} 欄`],
  columns: {
    joined: ["Two columns joined", "两列合并", "兩欄合併"],
    all: ["Every cell", "所有单元格", "所有儲存格"],
  },
  encoding: ["Encoding", "文字编码", "文字編碼"],
  encodings: {
    gb18030: ["Simplified Chinese (GBK)", "简体中文（GBK）", "簡體中文（GBK）"],
    big5: ["Traditional Chinese (Big5)", "繁体中文（Big5）", "繁體中文（Big5）"],
    shift_jis: ["Japanese (Shift JIS)", "日文（Shift JIS）", "日文（Shift JIS）"],
    "euc-kr": ["Korean (EUC-KR)", "韩文（EUC-KR）", "韓文（EUC-KR）"],
    "windows-1250": [
      "Central European (Windows-1250)",
      "中欧（Windows-1250）",
      "中歐（Windows-1250）",
    ],
    "windows-1251": [
      "Cyrillic (Windows-1251)",
      "西里尔文（Windows-1251）",
      "西里爾文（Windows-1251）",
    ],
    "windows-1252": [
      "Western European (Windows-1252)",
      "西欧（Windows-1252）",
      "西歐（Windows-1252）",
    ],
    "windows-1253": ["Greek (Windows-1253)", "希腊文（Windows-1253）", "希臘文（Windows-1253）"],
    "windows-1254": [
      "Turkish (Windows-1254)",
      "土耳其文（Windows-1254）",
      "土耳其文（Windows-1254）",
    ],
    "windows-1255": [
      "Hebrew (Windows-1255)",
      "希伯来文（Windows-1255）",
      "希伯來文（Windows-1255）",
    ],
    "windows-1256": [
      "Arabic (Windows-1256)",
      "阿拉伯文（Windows-1256）",
      "阿拉伯文（Windows-1256）",
    ],
    "windows-1257": [
      "Baltic (Windows-1257)",
      "波罗的海（Windows-1257）",
      "波羅的海（Windows-1257）",
    ],
    "windows-874": ["Thai (Windows-874)", "泰文（Windows-874）", "泰文（Windows-874）"],
    "windows-1258": [
      "Vietnamese (Windows-1258)",
      "越南文（Windows-1258）",
      "越南文（Windows-1258）",
    ],
    macintosh: ["Western European (Mac Roman)", "西欧（Mac Roman）", "西歐（Mac Roman）"],
    "mac-cyrillic": ["Cyrillic (Mac)", "西里尔文（Mac）", "西里爾文（Mac）"],
    ibm850: ["Western European (DOS 850)", "西欧（DOS 850）", "西歐（DOS 850）"],
    ibm866: ["Cyrillic (DOS 866)", "西里尔文（DOS 866）", "西里爾文（DOS 866）"],
    "koi8-r": ["Cyrillic (KOI8-R)", "西里尔文（KOI8-R）", "西里爾文（KOI8-R）"],
    "euc-jp": ["Japanese (EUC-JP)", "日文（EUC-JP）", "日文（EUC-JP）"],
    "iso-8859-2": ["Central European (ISO 8859-2)", "中欧（ISO 8859-2）", "中歐（ISO 8859-2）"],
  },
  comma: [", ", "、", "、"],
  add: (n: number) => [`Add ${counted(n, "entrant")}`, `添加 ${n} 名选手`, `新增 ${n} 位選手`],
  progress: (n: number, all: number) => [
    `${n} of ${all} added`,
    `已添加 ${n}/${all}`,
    `已新增 ${n}/${all}`,
  ],
  added: (n: number) => [
    `${counted(n, "entrant")} added. Hand out their personal links.`,
    `已添加 ${n} 名选手，请把专属链接发给他们。`,
    `已新增 ${n} 位選手，請把專屬連結發給他們。`,
  ],
  placesLeft: (n: number) => [
    `This format has room for only ${n} more. Shorten the list, or change the format.`,
    `当前赛制只剩 ${n} 个名额，请缩减名单或更换赛制。`,
    `目前的賽制只剩 ${n} 個名額，請縮減名單或更換賽制。`,
  ],
  doubts: {
    encoding_in_doubt: [
      "The file’s encoding is in doubt. If the names look wrong, choose another.",
      "无法确定文件的编码。如果名字显示为乱码，请换一种编码。",
      "無法確定檔案的編碼。如果名字顯示為亂碼，請換一種編碼。",
    ],
    title_in_doubt: [
      "The first name may be a title. If it is, delete that line from the list.",
      "第一个名字可能是标题。如果是，请从名单中删掉这一行。",
      "第一個名字可能是標題。如果是，請從名單中刪掉這一行。",
    ],
    column_in_doubt: [
      "It is not clear which column has the names. Check the choice.",
      "无法确定哪一列是姓名，请确认。",
      "無法確定哪一欄是姓名，請確認。",
    ],
  },
  warnings: {
    duplicates: (n: number) => [
      `${counted(n, "name")} listed more than once. All are kept, and repeats get a number: `,
      `有 ${n} 个名字重复，将全部保留并加上编号：`,
      `有 ${n} 個名字重複，將全部保留並加上編號：`,
    ],
    shortened: (n: number) => [
      `${counted(n, "name")} too long, and cut short: `,
      `有 ${n} 个名字过长，已截短：`,
      `有 ${n} 個名字過長，已截短：`,
    ],
    garbled: (n: number) => [
      `${counted(n, "name")} already damaged in the list itself: `,
      `有 ${n} 个名字在原名单中已是乱码：`,
      `有 ${n} 個名字在原名單中已是亂碼：`,
    ],
    skipped: (n: number) => [
      `${counted(n, "line")} without a name left out: `,
      `有 ${n} 行没有名字，已跳过：`,
      `有 ${n} 行沒有名字，已略過：`,
    ],
    other_sheets: (n: number) => [
      `${counted(n, "other sheet")} not read: `,
      `另有 ${n} 个工作表未读取：`,
      `另有 ${n} 個工作表未讀取：`,
    ],
  },
  atLine: (n: number) => [` (Line ${n})`, `（第 ${n} 行）`, `（第 ${n} 行）`],
  refusals: {
    too_large: ["The list is larger than 1 MB.", "名单超过了 1 MB。", "名單超過了 1 MB。"],
    too_many: [
      "The list has more than 5,000 entrants.",
      "名单超过了 5,000 人。",
      "名單超過了 5,000 人。",
    ],
    no_names: ["No names were found.", "没有找到任何名字。", "沒有找到任何名字。"],
    no_such_column: ["The list has no such column.", "名单里没有这一列。", "名單裡沒有這一欄。"],
    no_such_encoding: ["That encoding is not supported.", "不支持这种编码。", "不支援這種編碼。"],
    undecodable: [
      "The text is damaged, or in another encoding. Save it as UTF-8.",
      "文本已损坏或使用了其他编码，请另存为 UTF-8。",
      "文字已損毀或使用了其他編碼，請另存為 UTF-8。",
    ],
    huge_workbook: [
      "The workbook is far larger than a list needs. Copy the names to a new one.",
      "工作簿的内容过多，请把名字复制到新的工作簿。",
      "活頁簿的內容過多，請把名字複製到新的活頁簿。",
    ],
    broken_workbook: [
      "The workbook is damaged. Save it again as .xlsx or CSV.",
      "工作簿已损坏，请重新保存为 .xlsx 或 CSV。",
      "活頁簿已損毀，請重新儲存為 .xlsx 或 CSV。",
    ],
    old_workbook: [
      "This is an old .xls file, or it has a password. Save it as plain .xlsx or CSV.",
      "这是旧版 .xls 文件或设有密码，请另存为不加密的 .xlsx 或 CSV。",
      "這是舊版 .xls 檔案或設有密碼，請另存為未加密的 .xlsx 或 CSV。",
    ],
    other_workbook: [
      "This spreadsheet is not .xlsx. Save it as .xlsx or CSV.",
      "这个表格不是 .xlsx 格式，请另存为 .xlsx 或 CSV。",
      "這個試算表不是 .xlsx 格式，請另存為 .xlsx 或 CSV。",
    ],
    pdf: [
      "This is a PDF. Copy the names and paste them here.",
      "这是 PDF 文件，请复制其中的名字后粘贴到这里。",
      "這是 PDF 檔案，請複製其中的名字後貼到這裡。",
    ],
    document: [
      "This is a Word file or another document. Copy the names and paste them here.",
      "这是 Word 或其他文档，请复制其中的名字后粘贴到这里。",
      "這是 Word 或其他文件，請複製其中的名字後貼到這裡。",
    ],
    image: [
      "This is a picture. Type or paste the names as text.",
      "这是图片，请以文字形式输入或粘贴名字。",
      "這是圖片，請以文字輸入或貼上名字。",
    ],
    archive: [
      "This is an archive. Unpack it, and choose the list inside.",
      "这是压缩包，请解压后选择其中的名单。",
      "這是壓縮檔，請解壓縮後選擇其中的名單。",
    ],
    markup: [
      "This is HTML, XML or JSON. Copy the names and paste them here.",
      "这是 HTML、XML 或 JSON，请复制其中的名字后粘贴到这里。",
      "這是 HTML、XML 或 JSON，請複製其中的名字後貼到這裡。",
    ],
    binary: [
      "This is neither text nor an .xlsx workbook.",
      "这既不是文本，也不是 .xlsx 工作簿。",
      "這既不是文字檔，也不是 .xlsx 活頁簿。",
    ],
  },
});
