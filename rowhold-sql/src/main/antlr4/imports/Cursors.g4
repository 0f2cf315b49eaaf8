/* Positioned writes are in Writes, since they begin as searched ones do. */
parser grammar Cursors;

cursorStatement
    : cursorHead cursorQuery                                                     # declareCursor
    | OPEN identifier (KEEP CURSOR (WITH (LOCKS | NOLOCKS))?)? (USING expressions)? # openCursor
    | FETCH fetchDirection? FROM? identifier into?                               # fetchCursor
    | REFETCH identifier into?                                                   # refetchCursor
    | CLOSE identifier                                                           # closeCursor
    ;

fetchDirection : kind=(NEXT | PRIOR | FIRST | LAST) | kind=(ABSOLUTE | RELATIVE) simpleValue ;

cursorHead : DECLARE identifier (NO? SCROLL)? CURSOR cursorHold? cursorReturn? FOR ;

cursorHold : (WITH | WITHOUT) HOLD ;

cursorReturn : WITHOUT RETURN | WITH RETURN ONLY? (TO (CALLER | CLIENT))? ;

cursorQuery : lock* selectStatement ;
