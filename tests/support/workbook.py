"""Excel files, built from XML without a library."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile


def zipped(parts):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return packed.getvalue()


def workbook(dimension="A1", **sheets):
    """Each sheet maps a cell's reference to its value."""

    def cell(at, value):
        text = isinstance(value, str)
        inside = f't="inlineStr"><is><t>{value}</t></is>' if text else f"><v>{value}</v>"
        return f'<row r="{at.lstrip("ABCDFX")}"><c r="{at}" {inside}</c></row>'

    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    links = "".join(
        f'<Relationship Id="{name}" Type="{kind}/worksheet" Target="worksheets/{name}.xml"/>'
        for name in sheets
    )
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="a" Type="{kind}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for name, cells in sheets.items():
        rows = "".join(cell(at, value) for at, value in cells.items())
        parts[f"xl/worksheets/{name}.xml"] = (
            f'<worksheet><dimension ref="{dimension}"/><sheetData>{rows}</sheetData></worksheet>'
        )
    return zipped(parts)
