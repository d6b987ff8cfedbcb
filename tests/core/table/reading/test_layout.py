"""Finding the table among titles, totals and remarks."""

import pytest

from core.table.reading import Ambiguous
from tests.helpers.reading import read, said, shown

HEADER = "region,product,units,price"
ROWS = [
    f"{('north', 'south')[row // 4]},{('nut', 'bolt', 'pin')[row % 3]},{units},{row + 1}.25"
    for row, units in enumerate([12, 7, 31, 18, 25, 9, 14, 40])
]
CLEAN = shown(read("\n".join([HEADER, *ROWS])))


def file(*parts):
    return "\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part)) + "\n"


UNTIDY = {
    "title": file("Sales report", "", HEADER, ROWS),
    "padded title": file("Sales report,,,", "Spring 2024,,,", ",,,", HEADER, ROWS),
    "title with commas": file("Sales, by region, and product", "", HEADER, ROWS),
    "export details": file("Exported:,2024-05-01", "User,kim", "Rows,8", HEADER, ROWS),
    "details in pairs": file("From,2024-01-01,To,2024-03-31", "", HEADER, ROWS),
    "details in every column": file("单位：甲公司,部门：销售,制表：王,日期：2024-01-01", HEADER, ROWS),
    "comments": file("# made by a script, version 2", "# units: boxes", HEADER, ROWS[:3], "# lunch", ROWS[3:]),
    "code fence": file("```csv", HEADER, ROWS, "```"),
    "units": file(HEADER, ",,boxes,EUR", ROWS),
    "no units": file(HEADER, ",,-,-", ROWS),
    "column numbers": file(HEADER, "1,2,3,4", ROWS),
    "signature": file(HEADER, ROWS, "", "Chief accountant,,signed,I. Ivanova"),
    "each line in one cell": file([f'"{line}"' for line in (HEADER, *ROWS)]),
    "one unit": file(HEADER, ",,,(€)", ROWS),
    "descriptions": file(HEADER, "Sales region,What was sold,How many,For each", ROWS),
    "group names": file("Where,What,Figures,", HEADER, ROWS),
    "repeated group names": file("Item,Item,Figures,Figures", HEADER, ROWS),
    "repeated header": file(HEADER, ROWS[:4], HEADER, ROWS[4:]),
    "total": file(HEADER, ROWS, "Total,,156,38"),
    "total of rounded figures": file(HEADER, ROWS, "TOTAL:,,157,"),
    "total with no label": file(HEADER, ROWS, ",,156,38"),
    "total on top": file(HEADER, "合计,,156,38", ROWS),
    "total and mean": file(HEADER, ROWS, "", "Sum,,156,38", "Average,,19.5,4.75"),
    "subtotals": file(HEADER, ROWS[:4], "north Total,,68,11", ROWS[4:], "south Total,,88,27", "Grand Total,,156,38"),
    "Chinese subtotals": file(HEADER, ROWS[:4], "north,小计,68,11", ROWS[4:], "south,小计,88,27", "总 计,,156,38"),
    "footnotes": file(HEADER, ROWS, "", "* provisional", "Source: the sales ledger, 2024"),
    "padded footnotes": file(
        HEADER, ROWS, "Total,,156,38", "Figures exclude all returned goods,,,", "制表人：王,,审核：李,"
    ),
    "row count": file(HEADER, ROWS, "(8 rows affected)"),
    "group headings": file(HEADER, "Northern shops,,,", ROWS[:4], "Southern shops,,,", ROWS[4:]),
    "second table": file(HEADER, ROWS, "", "Targets", "year,goal,met,by", "2023,100,yes,kim", "2024,120,no,lee"),
    "empty rows": file(HEADER, ROWS[:2], "", "  ", ",,,", ROWS[2:]),
    "cut short": file(HEADER, ROWS) + "south,pi",
}


@pytest.mark.parametrize("name", UNTIDY)
def test_untidy_file_reads_as_the_clean_one(name):
    reading = read(UNTIDY[name])
    assert shown(reading) == CLEAN
    assert reading.notes
    for note in reading.notes:
        try:
            assert shown(read(UNTIDY[name], note.reverse)) != CLEAN
        except Ambiguous as error:  # A title is too short to be a header.
            assert "more fields than the header" in str(error)


@pytest.mark.parametrize(
    "text",
    [
        file(HEADER, ROWS).replace(",", ";"),
        file(HEADER, ROWS).replace(",", "|"),
        file(HEADER, ROWS).replace(",", "，"),
        file(HEADER, ROWS).replace(",", "   "),
        file(HEADER, ROWS).replace(",", ", "),
        file(HEADER, ROWS).replace(",", ";").replace(".", ","),
        file(HEADER, ROWS).replace("\n", "\r"),
        file(HEADER, ROWS).replace("\n", "\r\r\n"),
        file(HEADER, ROWS).replace("\n", ",\n"),
        file(HEADER, [f"{row}," for row in ROWS]),
        file([f",{line}" for line in [HEADER, *ROWS]]),
        file(['"' + line.replace(",", '", "') + '"' for line in [HEADER, *ROWS]]),
        file([f"| {line.replace(',', ' | ')} |" for line in [HEADER, "---,---,---:,---:", *ROWS]]),
    ],
)
def test_separators_and_line_ends(text):
    assert shown(read(text)) == CLEAN


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("country,2021,2022,2023\nPeru,5,6,7\nChad,1,2,2\nLaos,4,4,9\n", "country|2021|2022|2023", 3),
        ("country,2021\nPeru,5\nChad,1\nLaos,4\n", "country|2021", 3),
        ("0,1,2\n5.5,6,7\n1.5,2,2\n", "0|1|2", 2),
        ("shop,2024-01,2024-02\nA,5,6\nB,1,2\n", "shop|2024-01|2024-02", 2),
        (
            ",Sales,,Cost,\nshop,2023,2024,2023,2024\nA,1,2,3,5\nB,5,6,7,9\nC,2,2,1,1\n",
            "shop|Sales 2023|Sales 2024|Cost 2023|Cost 2024",
            3,
        ),
        (",a,b\n0,1.5,x\n1,2.5,y\n", "Column A|a|b", 2),
        (",a\n0,1.5\n1,2.5\n2,3.5\n", "Column A|a", 3),
        ("a,a,a (2)\n1,2,3\n", "a|a (3)|a (2)", 1),
        ('"unit\nprice",b\n1,2\n', "unit price|b", 1),
        ("#,name,score\n1,Ann,5\n2,Bo,6\n", "#|name|score", 2),
        ("a,b\nx,y\n", "a|b", 1),
        ("a,b,c\nTotal,x,90\n" + "Part,y,10\n" * 4 + "Total,y,75\nNone,x,0\nTotal,,205\n", "a|b|c", 7),
        ("Chest sizes\n\nsize,men\n33,3\n34,18\n35,81\n36,185\n", "size|men", 4),
        ("name,a,b\nAnn,1,2\nBo,3,4\nCy,5,6\nTotal,9,12\nProvisional figures,,\n", "name|a|b", 3),
        (",a,b,c\nx,1,2,3\ny,5,1,9\nz,2,2,2\n", "Column A|a|b|c", 3),
        ("Name, first;Mass, kg\nA, b;1,5\nC, d;2,5\n", "Name, first|Mass, kg", 2),
        ("Mass, kg\n1,5\n2,25\n", "Mass, kg", 2),
        ("a,b\na,b\nb,a\na,a\nb,b\n", "a|b", 4),
        ("name\nAnn Lee\nBo Ray\nCy\n", "name", 3),
        ("a,b,c\nx,,\ny,,\nz,1,\n", "a|b|c", 3),
        ("Report,Sales\nRows,3\n\nname,score\nAnn,5\nBo,6\nCy,9\n", "name|score", 3),
        ("name,score\nAnn,absent\n" + "".join(f"p{row},{row}.5\n" for row in range(9)), "name|score", 10),
        (file(ROWS), "Column A|Column B|Column C|Column D", 8),
        ("5.1,3.5\n4.9,3.0\n4.7,3.2\n", "Column A|Column B", 3),
    ],
)
def test_names(text, names, rows):
    table = read(text).table
    assert (table.names, len(table)) == (tuple(names.split("|")), rows)


@pytest.mark.parametrize(
    "text",
    [
        "loss,claim\nPartial,10\nTotal,90\nNone,0\nPartial,20\nTotal,75\nPartial,5\nTotal,80\n",
        "brand,litres\nShell,40\nBP,35\nEsso,52\nTotal,38\n",
        "rating,score\nGood,3\nAverage,2\nPoor,1\nGood,3\nAverage,2\n",
        "rating,score\n" + "Good,3\nAverage,2\nPoor,1\n" * 2100,
        "loss,year\n" + "Partial,2020\nTotal,2020\nNone,2020\nTotal,2020\n" * 3,
        "name,a,b\nAnn,1,2\nBo,3,4\nCy,5,6\nDee,,\n",
        "colour,a,b\n#ff0000,1,2\n#00ff00,3,4\n#0000ff,,\n",
        "kind,a,b\nx,1,2\ny,3,4\nx,5,6\n,7,8\n",
        "a,b\n1,1\n2,2\n3,3\n",
    ],
    ids=lambda text: text[:20],
)
def test_rows_that_only_resemble_totals_or_remarks_are_kept(text):
    assert len(read(text).table) == text.count("\n") - 1


def test_thousands_of_subtotals_are_all_found():
    assert len(read("sex,people\n" + "women,5\nmen,4\nTotal,9\n" * 2100).table) == 4200


def test_the_note_names_the_row():
    assert said(read(UNTIDY["total"])) == "Row 10 looks like a total and was left out."


def test_short_lines_are_padded_and_pointed_out():
    reading = read(file(HEADER, ROWS[:4], "south,nut,3", ROWS[4:]))
    assert shown(reading)["price"][4] == ""
    assert "Row 6 has fewer fields" in said(reading)


@pytest.mark.parametrize(
    ("line", "trouble"), [("south,nut,1,200,3.5", "more"), ("south,nut, big,5,", "more"), ("4,7.5,south", "fewer")]
)
def test_shifted_lines_are_never_read_in_silence(line, trouble):
    text = file(HEADER, '"far\nnorth",nut,1,1.5', line, ROWS)
    with pytest.raises(Ambiguous, match=f"Line 4 has {trouble} fields") as caught:
        read(text)
    assert [len(read(text, way.options).table) for way in caught.value.alternatives] == [9, 10]


def test_group_labels_can_be_copied_down():
    text = "team,hours\nRetail,1\n,2\n,3\nTrade,4\n,5\n"
    assert shown(read(text, read(text).notes[0].reverse))["team"] == ["Retail"] * 3 + ["Trade"] * 2


def test_the_user_places_the_header():
    assert read(file(HEADER, ROWS), header_row=2).table.names == ("north", "nut", "12", "1.25")
    assert len(read(file(HEADER, ROWS), header_row=0).table) == 9


@pytest.mark.parametrize("above", [["报表名称,员工名单", "制表人,张三", ""], ["Report,Staff", "Created by,Ann"], []])
@pytest.mark.parametrize("gap", [[], [""]])
def test_two_columns_of_words(above, gap):
    rows = ["a,AA", "b,Aa", "c,aa", "a,AA", "b,Aa", "a,AA", "c,aa", "d,Ab", "a,AA", "b,Aa"]
    found = shown(read(file(above, "plot,genotype", rows[:7], gap, rows[7:])))
    assert found == {"plot": [row[0] for row in rows], "genotype": [row[2:] for row in rows]}


def test_names_with_a_comma_stay_in_one_column():
    assert shown(read(file('"Last, first"', '"Lee, Ann"', '"Ray, Bob"'))) == {"Last, first": ["Lee, Ann", "Ray, Bob"]}


@pytest.mark.parametrize("names", ["name,400,450,500", "name,10%,50%,90%"])
def test_evenly_spaced_numbers_are_names(names):
    assert read(file(names, "a,0.1,0.7,0.3", "b,0.2,0.5,0.9")).table.names == tuple(names.split(","))


def test_a_sparse_last_row_that_starts_like_a_note():
    assert shown(read(file("item,size,price", "Pen,1,2", "Ink,4,7", "Note pad,,")))["item"][-1] == "Note pad"


def test_a_table_of_words_has_no_average():
    assert shown(read(file("rating,plan", "Good,a", "Poor,b", "Average,a")))["rating"][-1] == "Average"
