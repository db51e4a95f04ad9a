"""Time zones as every language abbreviates them, in minutes east of UTC.

CST is North America's and BST is Britain's. IST, which may be India's, Ireland's or Israel's, is left out.
"""

ZONES = {
    "zone=0": "utc, gmt, z, zulu, wet",
    "zone=60": "cet, bst",
    "zone=120": "cest, eet, sast",
    "zone=180": "eest, msk",
    "zone=480": "hkt, sgt, awst",
    "zone=540": "jst, kst",
    "zone=570": "acst",
    "zone=600": "aest",
    "zone=660": "aedt",
    "zone=720": "nzst",
    "zone=780": "nzdt",
    "zone=-240": "edt",
    "zone=-300": "est, cdt",
    "zone=-360": "cst, mdt",
    "zone=-420": "mst, pdt",
    "zone=-480": "pst, akdt",
    "zone=-540": "akst",
    "zone=-600": "hst",
}
