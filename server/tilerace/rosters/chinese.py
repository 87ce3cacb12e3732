"""The ranges of Chinese characters, and the common surnames."""

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""For a character class."""

SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢"
    "姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常"
    "汤康易乔赖文施洪庄游詹柯萧简温傅翁颜欧司诸上"
    "張劉陳楊黃趙吳孫馬羅鄭謝許韓鄧馮蔣葉蘇呂盧鍾譚陸韋賈鄒龍賀顧龔萬錢嚴湯喬賴莊蕭簡溫顏歐諸"
)
