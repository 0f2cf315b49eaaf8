/* LOAD and UNLOAD. ANTLR keeps the name SKIP for itself, so the builder checks that word. */
parser grammar Transfers;

load : LOAD FROM EXTERNAL? simpleValue TO qualifiedName (','? (fileOption | loadOption))* ;

unload : UNLOAD TO EXTERNAL? simpleValue FROM (qualifiedName | subquery) (','? fileOption)* ;

fileOption
    : kind=(DELIMITER | DECIMAL | ENCODING) STRING
    | kind=DATE FORMAT STRING
    | NO kind=HEADER
    | FOR kind=SPREADSHEET
    | kind=VERBATIM
    ;

loadOption
    : skip=WORD (kind=(FIRST | LAST) NUMBER (LINE | LINES)? | kind=OTHER COLUMNS | kind=COLUMNS skippedHeaders)
    | kind=COLUMNS (columnList | '(' mappedHeader (',' mappedHeader)* ')')
    | NO kind=FOOTER
    | kind=CURRENCY (STRING | ANY)
    | kind=(NEGATIVE | NULL) STRING
    | kind=PERCENT AS (FRACTION | WRITTEN)
    | kind=REJECTS TO simpleValue LIMIT NUMBER
    ;

skippedHeaders : '(' STRING (',' STRING)* ')' ;

mappedHeader : STRING TO identifier ;
