"""Finds where tables begin, without the first page that lists them.

The layout is that of https://www.sqlite.org/fileformat2.html.
"""

SIZE = 4096
_INTERIOR, _LEAF = 0x05, 0x0D  # The first byte of a table's page.
_CELL_COUNT, _LAST_CHILD, _FIRST_CELL_POINTER = 3, 8, 12  # Offsets in an interior page.
_FREE_COUNT, _FIRST_FREE = 4, 8  # Offsets in a page of the free list.


def table_roots(data: bytes) -> list[int]:
    """The numbers of the pages of tables that are neither free nor another page's child."""
    page_count = len(data) // SIZE
    of_tables, accounted_for = [], set()
    for number in range(2, page_count + 1):
        page = data[(number - 1) * SIZE : number * SIZE]
        if page[0] in (_INTERIOR, _LEAF):
            of_tables.append(number)
        if page[0] == _INTERIOR:
            accounted_for.update(_children(page))
        else:  # A freed page keeps its deleted rows.
            accounted_for.update(_listed_as_free(page, page_count))
    return [number for number in of_tables if number not in accounted_for]


def _number(page: bytes, offset: int, size: int = 4) -> int:
    return int.from_bytes(page[offset : offset + size], "big")


def _children(page: bytes) -> list[int]:
    children = [_number(page, _LAST_CHILD)]
    for index in range(_number(page, _CELL_COUNT, size=2)):
        cell = _number(page, _FIRST_CELL_POINTER + 2 * index, size=2)
        children.append(_number(page, cell))
    return children


def _listed_as_free(page: bytes, page_count: int) -> list[int]:
    """Nothing marks a page of the free list, but it holds only a count and page numbers."""
    next_in_list, end = _number(page, 0), _FIRST_FREE + 4 * _number(page, _FREE_COUNT)
    if next_in_list > page_count or end > SIZE:
        return []
    listed = [_number(page, offset) for offset in range(_FIRST_FREE, end, 4)]
    return listed if all(1 < number <= page_count for number in listed) else []
