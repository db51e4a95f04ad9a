"""The parts of a Word file (ECMA-376) around its body. Nothing in them depends on the clock or on the machine."""

import zipfile
from io import BytesIO
from xml.sax.saxutils import escape

from factwhen.formats.cells import encodable
from factwhen.formats.xml.tree import storable

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_WORD = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{_RELATIONS}"'
_BESIDE_THE_BODY = ("styles", "settings", "footer")

# A4 on its side, in twentieths of a point. The text is narrow enough for Letter too.
TEXT_WIDTH = 14_400
_PAGE = (
    '<w:sectPr><w:footerReference w:type="default" r:id="footer"/>'
    '<w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/>'
    '<w:pgMar w:top="1020" w:right="1219" w:bottom="1020" w:left="1219" w:header="510" w:footer="510" w:gutter="0"/>'
    "</w:sectPr>"
)
_RULES = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:space="0" w:color="BFBFBF"/>'
    for side in ("top", "left", "bottom", "right", "insideH", "insideV")
)
_MARGINS = "".join(f'<w:{side} w:w="80" w:type="dxa"/>' for side in ("top", "left", "bottom", "right"))
_STYLES = f"""<w:styles {_WORD}>
<w:docDefaults>
<w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:cs="Calibri"/><w:sz w:val="20"/></w:rPr>
</w:rPrDefault>
<w:pPrDefault><w:pPr><w:spacing w:after="40"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
<w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/><w:basedOn w:val="Normal"/><w:qFormat/>
<w:rPr><w:b/><w:sz w:val="36"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:basedOn w:val="Normal"/><w:qFormat/>
<w:pPr><w:keepNext/><w:spacing w:before="280" w:after="100"/><w:outlineLvl w:val="0"/></w:pPr>
<w:rPr><w:b/><w:sz w:val="26"/></w:rPr></w:style>
<w:style w:type="character" w:styleId="Strong"><w:name w:val="Strong"/><w:qFormat/><w:rPr><w:b/></w:rPr></w:style>
<w:style w:type="character" w:styleId="Emphasis"><w:name w:val="Emphasis"/><w:qFormat/><w:rPr><w:i/></w:rPr></w:style>
<w:style w:type="table" w:styleId="Timeline"><w:name w:val="Timeline"/>
<w:tblPr><w:tblBorders>{_RULES}</w:tblBorders><w:tblCellMar>{_MARGINS}</w:tblCellMar></w:tblPr></w:style>
</w:styles>"""
# Without this, Word opens the file in its compatibility mode.
_SETTINGS = f"""<w:settings {_WORD}><w:compat>
<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>
</w:compat></w:settings>"""
_FOOTER = f"""<w:ftr {_WORD}><w:p><w:pPr><w:jc w:val="right"/></w:pPr>
<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p></w:ftr>"""


def as_xml_text(words: str) -> str:
    return escape(storable(encodable(words)))


def package(title: str, body: str) -> bytes:
    parts = {
        "[Content_Types].xml": _content_types(),
        "_rels/.rels": _relationships(
            ("document", f"{_RELATIONS}/officeDocument", "word/document.xml"),
            ("core", f"{_SCHEMAS}/package/2006/relationships/metadata/core-properties", "docProps/core.xml"),
        ),
        "docProps/core.xml": (
            f'<cp:coreProperties xmlns:cp="{_SCHEMAS}/package/2006/metadata/core-properties" '
            f'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{as_xml_text(title)}</dc:title></cp:coreProperties>'
        ),
        "word/_rels/document.xml.rels": _relationships(
            *((name, f"{_RELATIONS}/{name}", f"{name}.xml") for name in _BESIDE_THE_BODY)
        ),
        "word/document.xml": f"<w:document {_WORD}><w:body>{body}{_PAGE}</w:body></w:document>",
        "word/styles.xml": _STYLES,
        "word/settings.xml": _SETTINGS,
        "word/footer.xml": _FOOTER,
    }
    with zipfile.ZipFile(content := BytesIO(), "w") as archive:
        for name, xml in parts.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            declared = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'
            archive.writestr(member, declared, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _content_types() -> str:
    family = "application/vnd.openxmlformats"
    word = {"document": "document.main"} | {name: name for name in _BESIDE_THE_BODY}
    types = {f"word/{name}": f"{family}-officedocument.wordprocessingml.{kind}" for name, kind in word.items()}
    types["docProps/core"] = f"{family}-package.core-properties"
    overrides = "".join(f'<Override PartName="/{name}.xml" ContentType="{kind}+xml"/>' for name, kind in types.items())
    return (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/>'
        f'<Default Extension="rels" ContentType="{family}-package.relationships+xml"/>{overrides}</Types>'
    )


def _relationships(*links: tuple[str, str, str]) -> str:
    items = "".join(f'<Relationship Id="{id}" Type="{kind}" Target="{target}"/>' for id, kind, target in links)
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{items}</Relationships>'
