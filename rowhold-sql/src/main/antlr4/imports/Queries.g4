parser grammar Queries;

query : withClause? queryTerm (setOperator queryTerm)* orderBy? rowLimit* ;

subquery : QUERY_OPEN query ')' ;

withClause : WITH RECURSIVE? commonTable (',' commonTable)* ;

commonTable : identifier columnList? AS subquery ;

setOperator : kind=(UNION | INTERSECT | EXCEPT | MINUS) (ALL | DISTINCT)? ;

queryTerm
    : select | VALUES (row (',' row)* | NEXT VALUE FOR qualifiedName) | (QUERY_OPEN | '(') query ')' ;

row : ROW? '(' expressions ')' ;

select
    : (SELECT | SEL) (AND CONSUME)? (DISTINCT | ALL)? top? selectItem (',' selectItem)* into?
      (FROM source (',' source)*)?
      selectClause*
    ;

selectClause : kind=(WHERE | HAVING | QUALIFY) expression | kind=GROUP BY expressions ;

top : TOP (NUMBER | '?' | variable | '(' expression ')') PERCENT? ;

selectItem : (path '.')? '*' | expression alias? ;

alias : AS? identifier ;

into : INTO target (',' target)* ;

source : sourcePrimary join* ;

sourcePrimary
    : qualifiedName '(' expressions? ')' (alias columnList?)?   # functionSource
    | namedTable turn?                                          # tableSource
    | (subquery | '(' source ')') (alias columnList?)? turn?    # nestedSource
    ;

turn
    : PIVOT '(' turned (',' turned)* FOR identifier IN turnedList ')' alias?
    | UNPIVOT ((INCLUDE | EXCLUDE) NULLS)? '(' identifier FOR identifier IN turnedList ')' alias?
    ;

turnedList : '(' turned (',' turned)* ')' ;

turned : value (alias | AS? constant)? ;

namedTable : qualifiedName alias? ;

join
    : (CROSS | NATURAL joinKind?) JOIN sourcePrimary
    | joinKind? JOIN sourcePrimary (ON expression | USING columnList)
    ;

joinKind : kind=INNER | kind=(LEFT | RIGHT | FULL) OUTER? ;

orderBy : ORDER BY ordering (',' ordering)* ;

ordering : expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;

rowLimit
    : LIMIT (ALL | value)
    | SAMPLE NUMBER
    | OFFSET value (ROW | ROWS)?
    | FETCH (FIRST | NEXT) value? (ROW | ROWS) ONLY
    ;
